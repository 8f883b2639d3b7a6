// Where the user is: the pane, the range, the selection and every option. It lives in the
// address's fragment, so that any place can be bookmarked and Back returns to the one before.

import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";

type Place = Readonly<Record<string, string | undefined>>;
export type Changes = Record<string, string | number | null | undefined>;

/** What can be selected, one at a time. */
export const SUBJECTS = ["event", "call", "zone", "pipeline", "resource"] as const;

/** These follow the user from pane to pane; all others are a pane's own. */
const SHARED = [
  ...SUBJECTS,
  ...["frames", "time", "surface", "zoom", "refresh", "at", "base", "units", "theme"],
];

/** These hold an id or a time of one run, and would mean something else in another. */
const OF_ONE_RUN = [
  ...SUBJECTS,
  ...["time", "zoom", "window", "surface", "hitch", "thread", "focus", "allocation"],
  ...["using", "of", "shader", "wave", "image", "x", "y"],
];

export const LEAVING_THE_RUN: Changes = Object.fromEntries(OF_ONE_RUN.map((key) => [key, null]));

/** Browsers refuse to rewrite an address at the rate of a drag. */
const WRITE_DELAY_MS = 150;

const present = signal(readAddress());

/** The place as the address bar has it, which lags behind a drag. */
const written = signal(present.peek());

const parts = new Map<string, ReadonlySignal<string | undefined>>();

/** Whoever reads a key is drawn again when that key changes, and for no other. */
export const place: Place = new Proxy({}, { get: (_, key: string) => partOf(key).value });

let lateWrite: number | undefined;

addEventListener("popstate", () => arrive(readAddress()));

function readAddress(): Place {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

function partOf(key: string): ReadonlySignal<string | undefined> {
  const part = parts.get(key) ?? computed(() => present.value[key]);
  parts.set(key, part);
  return part;
}

function changed(from: Place, changes: Changes): Record<string, string> {
  const leaving = "pane" in changes && changes.pane !== from.pane;
  const kept = Object.entries(from).filter(([key]) => !leaving || SHARED.includes(key));
  const entries = Object.entries({ pane: undefined, ...Object.fromEntries(kept), ...changes });
  return Object.fromEntries(
    entries.map(([key, value]) => [key, String(value ?? "")]).filter(([, value]) => value),
  );
}

function fragmentOf(from: Place, changes: Changes = {}): string {
  return `#${new URLSearchParams(changed(from, changes))}`;
}

/** The address of this place, with changes. A value that is empty removes its key. */
export function linkTo(changes: Changes): string {
  return fragmentOf(written.value, changes);
}

/** Gives a key that value, or clears it if it has that value already. */
export function toggling(key: string, value: string): Changes {
  return { [key]: place[key] === value ? undefined : value };
}

function arrive(at: Place): void {
  clearTimeout(lateWrite);
  batch(() => {
    present.value = at;
    written.value = at;
  });
}

function rewriteAddress(): void {
  history.replaceState(null, "", fragmentOf(present.peek()));
  arrive(present.peek());
}

/** Takes a step that Back undoes. */
export function go(changes: Changes): void {
  const next = changed(present.peek(), changes);
  if (fragmentOf(next) !== fragmentOf(present.peek())) {
    rewriteAddress();
    history.pushState(null, "", fragmentOf(next));
    arrive(next);
  }
}

/** Changes the present step: for zooming, typing and the like. */
export function adjust(changes: Changes): void {
  present.value = changed(present.peek(), changes);
  clearTimeout(lateWrite);
  lateWrite = setTimeout(rewriteAddress, WRITE_DELAY_MS);
}
