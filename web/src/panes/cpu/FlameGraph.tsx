// The call tree, from each thread downwards. A click widens a box to the whole width.

import "./cpu.css";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { clamp } from "../../data/clamp";
import { formatDuration, formatShare } from "../../data/format";
import { type Tip, Tooltip } from "../../parts/layout/Tooltip";
import { go, place, toggling } from "../../state/place";
import type { Colour } from "../../state/theme";

export interface FlameBox {
  depth: number;
  name: string;
  total_ns: number;
  running_ns: number;
  offset_ns: number;
  share: number;
  module: string | null;
  file: string | null;
  internal: boolean | null;
}

export const FLAME_LEGEND: [string, Colour][] = [
  ["The program", "hue-1"],
  ["Libraries", "hue-2"],
  ["Mostly not running", "hue-3"],
];

const ROW_HEIGHT = 19;

function colourOf(box: FlameBox): Colour {
  if (box.running_ns < box.total_ns / 2) {
    return "hue-3";
  }
  return box.internal ? "hue-2" : "hue-1";
}

function keyOf(box: FlameBox): string {
  return `${box.depth}.${box.offset_ns}`;
}

function tipOf(box: FlameBox, event: PointerEvent): Tip {
  return {
    x: event.clientX,
    y: event.clientY,
    title: box.name,
    facts: [
      ["Time", `${formatDuration(box.total_ns)}, ${formatShare(box.share)}`],
      ["Running", formatDuration(box.running_ns)],
      ["In", box.file ?? box.module ?? ""],
    ],
  };
}

export function FlameGraph({ boxes }: { boxes: FlameBox[] }): VNode {
  const [tip, setTip] = useState<Tip>();
  const focus = boxes.find((box) => keyOf(box) === place.focus);
  const search = place.search?.toLowerCase() ?? "";
  const start = focus?.offset_ns ?? 0;
  const end = focus
    ? start + focus.total_ns
    : Math.max(1, ...boxes.map((box) => box.offset_ns + box.total_ns));
  const shown = boxes.filter((box) => box.offset_ns < end && box.offset_ns + box.total_ns > start);
  const percentAt = (ns: number) => 100 * clamp((ns - start) / (end - start), 0, 1);
  const rows = Math.max(0, ...shown.map((box) => box.depth + 1));

  return (
    <div class="flame" onPointerLeave={() => setTip(undefined)}>
      <div style={{ height: rows * ROW_HEIGHT }}>
        {shown.map((box) => (
          <button
            type="button"
            key={keyOf(box)}
            class={box.name.toLowerCase().includes(search) ? undefined : "dim"}
            style={{
              top: box.depth * ROW_HEIGHT,
              left: `${percentAt(box.offset_ns)}%`,
              width: `${percentAt(box.offset_ns + box.total_ns) - percentAt(box.offset_ns)}%`,
              background: `var(--${colourOf(box)})`,
            }}
            onClick={() => go(toggling("focus", keyOf(box)))}
            onPointerMove={(event) => setTip(tipOf(box, event))}
          >
            {box.name}
          </button>
        ))}
      </div>
      <Tooltip tip={tip} />
    </div>
  );
}
