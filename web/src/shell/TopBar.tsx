// The trace's name, the range that the panes are confined to, and the settings of the whole page.

import type { VNode } from "preact";
import { formatDuration, formatTime } from "../data/format";
import { traceFacts, traceHas } from "../data/trace";
import { Choice, type Choices } from "../parts/layout/controls";
import { go, place } from "../state/place";
import { choosingFrames, choosingTime } from "../state/selection";
import { lengthOf, parseSpan } from "../state/span";
import { showsKeys } from "./keys";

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
  const { frames = "", time } = place.value;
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
    </header>
  );
}
