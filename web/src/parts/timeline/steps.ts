// Values that each hold for a stretch of time, as the most common thing to paint in a strip.

import { spanOf, type Timed } from "../../state/span";
import type { Colour } from "../../state/theme";
import type { TimeCanvas } from "./backdrop";
import { GUTTER } from "./layout";

interface Steps<T> {
  rows: T[];
  /** Null leaves a gap. */
  value: (row: T) => number | null;
  /** The value at the strip's top. */
  ceiling: number;
  colour: Colour;
}

const HEADROOM = 3;
const EDGE = 1.5;

export function paintSteps<T extends Timed>(canvas: TimeCanvas, steps: Steps<T>): void {
  const { context, palette, scale, height } = canvas;
  const boxes = steps.rows.flatMap((row) => {
    const value = steps.value(row);
    const { start, end } = spanOf(row);
    const left = Math.max(Math.round(scale.xOf(start)), GUTTER);
    const right = Math.min(Math.round(scale.xOf(end)), scale.width);
    const share = Math.min((value ?? 0) / (steps.ceiling || 1), 1);
    const tall = Math.max(Math.round(share * (height - HEADROOM)), EDGE);
    return value === null || right < left ? [] : { left, width: Math.max(right - left, 1), tall };
  });

  context.fillStyle = `${palette(steps.colour)}70`;
  for (const { left, width, tall } of boxes) {
    context.fillRect(left, height - tall, width, tall);
  }
  context.fillStyle = palette(steps.colour);
  for (const { left, width, tall } of boxes) {
    context.fillRect(left, height - tall, width, EDGE);
  }
}

export function stepAt<T extends Timed>(rows: T[], time: number): T | undefined {
  return rows.find((row) => row.start_ns <= time && time < spanOf(row).end);
}
