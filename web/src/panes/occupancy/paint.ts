// Paints waves: stacked by series, or one by one, and what the program was doing meanwhile.

import { drawText } from "../../parts/canvas";
import { countRows, rowsFor } from "../../parts/packing";
import { drawUpright, fillSpan, type TimeCanvas } from "../../parts/timeline/backdrop";
import { GUTTER } from "../../parts/timeline/layout";
import { spanOf, type Timed } from "../../state/span";
import type { Colour } from "../../state/theme";

export type Level = Timed & { series: number; name: string; waves: number };
export type Wave = Timed & { id: number; series: number; name: string; lanes: number | null };
export type Overlay = Timed & { name: string };

const HEADROOM = 3;
const OVERLAY_HEIGHT = 15;
const TALLEST_WAVE = 10;
const FEWEST_WAVE_ROWS = 4;

export function highestStack(levels: Level[]): number {
  const sums = new Map<number, number>();
  for (const { start_ns, waves } of levels) {
    sums.set(start_ns, (sums.get(start_ns) ?? 0) + waves);
  }
  return Math.max(0, ...sums.values());
}

/** Fills a stretch of time between whole pixels, so that neighbours leave no seam. */
export function fillColumn(canvas: TimeCanvas, timed: Timed, top: number, height: number): void {
  const pixels = canvas.scale.pixelsOf(timed);
  if (pixels) {
    canvas.context.fillRect(pixels.x, top, pixels.width, height);
  }
}

/** The levels of one moment come together. They leave `free` pixels at the top, up to half. */
export function paintLevels(
  canvas: TimeCanvas,
  levels: Level[],
  colours: Colour[],
  free: number,
): void {
  const room = canvas.height - Math.min(HEADROOM + free, canvas.height / 2);
  const unit = room / (highestStack(levels) || 1);
  let top = canvas.height;
  levels.forEach((level, index) => {
    const bottom = level.start_ns === levels[index - 1]?.start_ns ? top : canvas.height;
    top = bottom - level.waves * unit;
    canvas.context.fillStyle = canvas.palette(colours[level.series] ?? "neutral");
    fillColumn(canvas, level, top, level.waves * unit);
  });
}

function outermostFirst(overlays: Overlay[]): Overlay[] {
  return overlays.toSorted((a, b) => a.start_ns - b.start_ns || b.duration_ns - a.duration_ns);
}

export function heightOfOverlays(overlays: Overlay[]): number {
  return countRows(rowsFor(outermostFirst(overlays).map(spanOf))) * OVERLAY_HEIGHT;
}

export function paintOverlays(canvas: TimeCanvas, overlays: Overlay[]): void {
  const { context, palette, scale } = canvas;
  const sorted = outermostFirst(overlays);
  const rows = rowsFor(sorted.map(spanOf));

  sorted.forEach((overlay, index) => {
    const span = spanOf(overlay);
    const x = Math.max(scale.xOf(span.start), GUTTER);
    const y = (rows[index] ?? 0) * OVERLAY_HEIGHT;
    context.fillStyle = `${palette("surface")}c0`;
    fillSpan(canvas, span, y, OVERLAY_HEIGHT - 1);
    context.fillStyle = palette("muted");
    fillSpan(canvas, span, y + OVERLAY_HEIGHT - 2, 1);
    drawUpright(canvas, span.start);
    drawUpright(canvas, span.end);
    context.fillStyle = palette("text");
    const width = Math.min(scale.xOf(span.end), scale.width) - x;
    drawText(context, overlay.name, { x, y, width, height: OVERLAY_HEIGHT - 1 });
  });
}

/** Waves in rows from the bottom up, each row an equal share of the height. */
export class WaveRows {
  private readonly rows: number[];
  private readonly count: number;

  constructor(private readonly waves: Wave[]) {
    this.rows = rowsFor(waves.map(spanOf));
    this.count = Math.max(countRows(this.rows), FEWEST_WAVE_ROWS);
  }

  at(time: number, level: number): Wave | undefined {
    const row = Math.floor(level * this.count);
    return this.waves.find(
      (wave, index) =>
        this.rows[index] === row && wave.start_ns <= time && time <= spanOf(wave).end,
    );
  }

  paint(canvas: TimeCanvas, colourOf: (wave: Wave) => Colour): void {
    const pitch = canvas.height / this.count;
    const gap = Math.min(pitch / 4, 1);
    const height = Math.min(pitch - gap, TALLEST_WAVE);
    this.waves.forEach((wave, index) => {
      const { start, end } = spanOf(wave);
      const middle = canvas.height - ((this.rows[index] ?? 0) + 0.5) * pitch;
      canvas.context.fillStyle = canvas.palette(colourOf(wave));
      const shortened = Math.max(end - canvas.scale.nsPerPixel, start);
      fillSpan(canvas, { start, end: shortened }, middle - height / 2, height);
    });
  }
}
