// The trace's name, the range that the panes are confined to, and the settings of the whole page.

import type { VNode } from "preact";
import { formatDuration, formatTime } from "../data/format";
import { addressOfRun, shownRun } from "../data/server";
import { traceFacts, traceHas } from "../data/trace";
import { isBusy, useSettled } from "../data/useView";
import { Choice, type Choices } from "../parts/layout/controls";
import { go, LEAVING_THE_RUN, linkTo, place } from "../state/place";
import { choosingFrames, choosingTime } from "../state/selection";
import { lengthOf, parseSpan } from "../state/span";
import { showsKeys } from "./keys";
import { openPane } from "./panes";

const PATIENCE_MS = 250;

const UNITS: Choices = [
  ["", "Auto"],
  ["s", "s"],
  ["ms", "ms"],
  ["us", "µs"],
  ["ns", "ns"],
];

const THEMES: Choices = [
  ["", "System"],
  ["light", "Light"],
  ["dark", "Dark"],
];

function Range(): VNode {
  const { frames = "", time } = place;
  const span = parseSpan(time);
  return (
    <>
      {span && (
        <button
          type="button"
          class="chip"
          title="Clear the range"
          onClick={() => go(choosingTime(undefined))}
        >
          {formatDuration(lengthOf(span))} from {formatTime(span.start)} ×
        </button>
      )}
      {traceHas("frame") && (
        <label class="control">
          <span class="muted">Frames</span>
          <input
            key={frames}
            type="text"
            placeholder="all"
            title="One frame, or a range such as 100-110"
            defaultValue={frames}
            onChange={(event) => go(choosingFrames(event.currentTarget.value.trim()))}
          />
        </label>
      )}
    </>
  );
}

function RunLinks(): VNode {
  const kept = linkTo({ pane: openPane().key, ...LEAVING_THE_RUN });
  return (
    <nav class="runs" aria-label="Runs">
      {["base", "new"].map((run) => (
        <a key={run} href={addressOfRun(run) + kept} aria-current={run === shownRun || undefined}>
          {run}
        </a>
      ))}
    </nav>
  );
}

/** A quick answer shows nothing, and so costs no frame. */
function Waiting(): VNode | null {
  const isLate = useSettled(isBusy.value, PATIENCE_MS);
  return isLate && isBusy.value ? <span class="waiting" /> : null;
}

export function TopBar(): VNode {
  const trace = traceFacts();
  return (
    <header class="top-bar">
      <span class="brand">
        <svg viewBox="0 0 16 16" aria-hidden="true">
          <path d="M1 9h3v6H1zM6.5 1h3v14h-3zM12 6h3v9h-3z" />
        </svg>
        Strobo
      </span>
      {trace?.compared && <RunLinks />}
      <span class="file">
        <b>{trace?.name}</b>
        {trace?.command}
      </span>
      <Range />
      <Choice name="units" label="Units" choices={UNITS} />
      <Choice name="theme" label="Theme" choices={THEMES} />
      <button
        type="button"
        class="quiet"
        onClick={() => {
          showsKeys.value = true;
        }}
      >
        Keys
      </button>
      <Waiting />
    </header>
  );
}
