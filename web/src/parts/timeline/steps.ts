// Values that each hold for a stretch of time, as the most common thing to paint in a strip.

import { spanOf, type Timed } from "../../state/span";
import type { Colour } from "../../state/theme";
import { fillSpan, type TimeCanvas } from "./backdrop";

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
  const snapped = (time: number): number => scale.timeAt(Math.round(scale.xOf(time)));
  for (const row of steps.rows) {
    const value = steps.value(row);
    if (value !== null) {
      const { start, end } = spanOf(row);
      const span = { start: snapped(start), end: snapped(end) };
      const tall = Math.max(Math.min(value / (steps.ceiling || 1), 1) * (height - HEADROOM), EDGE);
      context.fillStyle = `${palette(steps.colour)}70`;
      fillSpan(canvas, span, height - tall, tall);
      context.fillStyle = palette(steps.colour);
      fillSpan(canvas, span, height - tall, EDGE);
    }
  }
}

export function stepAt<T extends Timed>(rows: T[], time: number): T | undefined {
  return rows.find((row) => row.start_ns <= time && time < spanOf(row).end);
}
