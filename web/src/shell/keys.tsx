// The keys that work in every pane, and the list of all keys.

import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { type Fact, Facts } from "../parts/layout/Figures";
import { Section } from "../parts/layout/Pane";
import { go } from "../state/place";
import { choosingTime, selectedSubject, selecting } from "../state/selection";
import { allPanes, openPane } from "./panes";

export const showsKeys = signal(false);

const KEYS: [what: string, ...keys: string[]][] = [
  ["Previous, next pane", "[", "]"],
  ["Search", "/"],
  ["Clear the selection, then the range", "Esc"],
  ["Move through a table", "↑", "↓", "PgUp", "PgDn", "Home", "End"],
  ["Open a row", "Enter"],
  ["Copy a row", "Ctrl+C"],
  ["Fold, unfold in the tree", "←", "→"],
  ["Zoom the timeline", "W", "S", "Wheel"],
  ["Pan the timeline", "A", "D", "Drag"],
  ["Choose a range on the timeline", "Shift+Drag"],
  ["Zoom a plot", "Ctrl+Wheel"],
  ["Run SQL", "Ctrl+Enter"],
  ["This list", "?"],
];

function stepPane(step: number): void {
  const panes = allPanes();
  go({ pane: panes.at((panes.indexOf(openPane()) + step) % panes.length)?.key });
}

const ACTIONS: Record<string, () => void> = {
  "[": () => stepPane(-1),
  "]": () => stepPane(1),
  "/": () => document.querySelector<HTMLElement>("[type=search], textarea")?.focus(),
  "?": () => {
    showsKeys.value = true;
  },
  Escape: () => go(selectedSubject() ? selecting(undefined) : choosingTime(undefined)),
};

function onKeyDown(event: KeyboardEvent): void {
  const typing = (event.target as Element).matches("[type=text], [type=search], textarea");
  const action = ACTIONS[event.key];
  if (action && !typing && !showsKeys.value && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    action();
  }
}

export function useKeys(): void {
  useEffect(() => {
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
}

export function KeyHelp(): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    if (showsKeys.value) {
      dialog.current?.showModal();
    }
  }, [showsKeys.value]);

  const facts = KEYS.map(
    ([what, ...keys]): Fact => [what, keys.flatMap((key) => [<kbd key={key}>{key}</kbd>, " "])],
  );
  const close = (
    <button type="button" class="quiet" onClick={() => dialog.current?.close()}>
      Close
    </button>
  );
  return (
    <dialog
      ref={dialog}
      onClose={() => {
        showsKeys.value = false;
      }}
    >
      <Section title="Keys" tools={close}>
        <Facts facts={facts} />
      </Section>
    </dialog>
  );
}
