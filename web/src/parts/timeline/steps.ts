// Values that each hold for a stretch of time, as the most common thing to paint in a strip.

import { isDuring, type Timed } from "../../state/span";
import type { Colour } from "../../state/theme";
import type { Box } from "../canvas";
import { Brush } from "./Brush";
import type { TimeCanvas } from "./backdrop";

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
const TINT = 0.44;

export function paintSteps<T extends Timed>(canvas: TimeCanvas, steps: Steps<T>): void {
  const { context, palette, scale, height } = canvas;
  const brush = new Brush(context);
  const boxes: Box[] = [];
  for (const row of steps.rows) {
    const value = steps.value(row);
    const pixels = scale.pixelsOf(row);
    if (value !== null && pixels) {
      const share = Math.min(value / (steps.ceiling || 1), 1);
      const tall = Math.max(Math.round(share * (height - HEADROOM)), EDGE);
      boxes.push({ x: pixels.x, y: height - tall, width: pixels.width, height: tall });
    }
  }

  const colour = palette(steps.colour);
  for (const box of boxes) {
    brush.fill({ ...box }, colour, TINT);
  }
  for (const box of boxes) {
    brush.fill({ ...box, height: EDGE }, colour);
  }
  brush.lift();
}

export function stepAt<T extends Timed>(rows: T[], time: number): T | undefined {
  return rows.find((row) => isDuring(time, row));
}
