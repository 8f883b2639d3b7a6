// What every canvas along the timeline's axis has in common: its grid and the shaded range.

import type { Span } from "../../state/span";
import type { Palette } from "../../state/theme";
import { GUTTER, type Scale } from "./layout";

/** A canvas whose time runs from GUTTER to its right edge, in CSS pixels. */
export interface TimeCanvas {
  context: CanvasRenderingContext2D;
  palette: Palette;
  scale: Scale;
  height: number;
}

const TICK_SPACING = 100;

export function tickStep(scale: Scale): number {
  const least = Math.max(scale.nsPerPixel * TICK_SPACING, 1);
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

export function ticksOf(scale: Scale): number[] {
  const step = tickStep(scale);
  const first = Math.ceil(scale.span.start / step);
  const count = Math.floor(scale.span.end / step) - first + 1;
  return Array.from({ length: count }, (_, index) => (first + index) * step);
}

export function drawUpright({ context, scale, height }: TimeCanvas, time: number): void {
  const x = Math.round(scale.xOf(time));
  if (x >= GUTTER) {
    context.fillRect(x, 0, 1, height);
  }
}

export function drawGrid(canvas: TimeCanvas): void {
  const { context, palette, scale } = canvas;
  context.fillStyle = palette("faint-line");
  for (const tick of ticksOf(scale)) {
    drawUpright(canvas, tick);
  }
  context.fillStyle = palette("line");
  drawUpright(canvas, scale.span.start);
}

/** Fills the part of a span that is in view, from `top` down by `height`. */
export function fillSpan(canvas: TimeCanvas, span: Span, top: number, height: number): void {
  const { context, scale } = canvas;
  const left = Math.max(scale.xOf(span.start), GUTTER);
  const right = Math.min(scale.xOf(span.end), scale.width);
  if (right >= left) {
    context.fillRect(left, top, Math.max(right - left, 1), height);
  }
}

export function drawShade(canvas: TimeCanvas, span: Span): void {
  canvas.context.fillStyle = `${canvas.palette("accent")}14`;
  fillSpan(canvas, span, 0, canvas.height);
}
