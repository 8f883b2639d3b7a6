// uPlot, set up to draw step series with guides and markers.

import uPlot from "uplot";
import { formatTick } from "../../data/format";
import type { Span } from "../../state/span";
import { CANVAS_FONT, type Colour, type Palette } from "../../state/theme";

export interface Series {
  colour: Colour;
  fill?: "tint" | "solid";
  values: (number | null)[];
}

/** A labelled line: a guide lies at a value, and a marker stands at a time. */
export interface Line {
  at: number;
  label: string;
  colour: Colour;
}

/** The `steps` of a scale of bytes. */
export const BYTE_STEPS = Array.from({ length: 50 }, (_, power) => 2 ** power);

export interface Chart {
  span: Span;
  times: number[];
  series: Series[];
  /** The top of the scale. What is higher is cut off. */
  ceiling: number;
  format: (value: number) => string;
  /** The steps that the scale may take, if not those of decimal numbers. */
  steps?: number[];
  guides?: Line[];
  markers?: Line[];
  timeAxis?: boolean;
}

const SCALE_WIDTH = 64;
const AXIS_HEIGHT = 24;
const GUIDE_LABEL_SPACING = 52;
const MARGIN = 7;
const RIGHT_MARGIN = 12;

/** From each side of the plot to the area that the series lie in. */
export function insetsOf({ timeAxis }: Chart): Record<string, number> {
  const bottom = timeAxis ? AXIS_HEIGHT : MARGIN;
  return { top: MARGIN, right: RIGHT_MARGIN, bottom, left: SCALE_WIDTH };
}

function drawLabel(plot: uPlot, line: Line, x: number, y: number, palette: Palette): void {
  const { ctx, bbox } = plot;
  const margin = 4 * devicePixelRatio;
  const width = ctx.measureText(line.label).width;
  const left = x + width + 2 * margin > bbox.left + bbox.width ? x - width - margin : x + margin;
  ctx.fillStyle = palette("surface");
  ctx.fillRect(left - margin / 2, y - 1.5 * margin, width + margin, 3 * margin);
  ctx.fillStyle = palette(line.colour);
  ctx.fillText(line.label, left, y);
}

function drawOverlay(plot: uPlot, chart: Chart, palette: Palette): void {
  const { ctx, bbox } = plot;
  const unit = devicePixelRatio;
  const xOf = (time: number): number => Math.round(plot.valToPos(time, "x", true));
  ctx.save();
  ctx.beginPath();
  ctx.rect(bbox.left, 0, bbox.width, bbox.top + bbox.height);
  ctx.clip();
  ctx.font = CANVAS_FONT.replace("11px", `${10 * unit}px`);
  ctx.textAlign = "left";
  ctx.textBaseline = "middle";

  for (const [index, guide] of chart.guides?.entries() ?? []) {
    const y = Math.round(plot.valToPos(guide.at, "y", true));
    if (y < bbox.top) {
      continue;
    }

    ctx.fillStyle = palette(guide.colour);
    for (let x = bbox.left; x < bbox.left + bbox.width; x += 7 * unit) {
      ctx.fillRect(x, y, 3 * unit, unit);
    }
    drawLabel(
      plot,
      guide,
      bbox.left + bbox.width - (index + 1) * GUIDE_LABEL_SPACING * unit,
      y,
      palette,
    );
  }

  // The labels come last, so that no line crosses one.
  const markerX = ({ at }: Line): number => Math.min(xOf(at), bbox.left + bbox.width - unit);
  for (const marker of chart.markers ?? []) {
    ctx.fillStyle = palette(marker.colour);
    ctx.fillRect(markerX(marker), bbox.top, unit, bbox.height);
  }
  for (const [index, marker] of chart.markers?.entries() ?? []) {
    drawLabel(plot, marker, markerX(marker), bbox.top + (6 + 12 * (index % 3)) * unit, palette);
  }
  ctx.restore();
}

function axesOf(chart: () => Chart, palette: Palette): uPlot.Axis[] {
  const look: uPlot.Axis = {
    font: CANVAS_FONT,
    stroke: palette("muted"),
    grid: { stroke: palette("faint-line"), width: 1 },
    ticks: { show: false },
  };
  const time: uPlot.Axis = {
    ...look,
    space: 110,
    size: chart().timeAxis ? AXIS_HEIGHT : 0,
    values: (_plot, ticks, _axis, _space, step) =>
      ticks.map((tick) => (chart().timeAxis ? formatTick(tick, step, chart().span.end) : "")),
  };
  const scale: uPlot.Axis = {
    ...look,
    space: 26,
    size: SCALE_WIDTH,
    ...(chart().steps && { incrs: chart().steps }),
    values: (_plot, ticks) => ticks.map((tick) => (tick ? chart().format(tick) : "0")),
  };
  return [time, scale];
}

/** `chart` gives the latest description; only the series' looks are fixed here. */
export function createChart(holder: HTMLElement, chart: () => Chart, palette: Palette): uPlot {
  const series = chart().series.map(
    ({ colour, fill }): uPlot.Series => ({
      stroke: palette(colour),
      fill: fill && `${palette(colour)}${fill === "tint" ? "70" : ""}`,
      width: 1.25,
      paths: uPlot.paths.stepped?.({ align: 1 }),
      points: { show: false },
    }),
  );
  const options: uPlot.Options = {
    width: holder.clientWidth,
    height: holder.clientHeight,
    padding: [MARGIN, RIGHT_MARGIN, chart().timeAxis ? 0 : MARGIN, 0],
    legend: { show: false },
    cursor: { y: false, points: { show: false }, drag: { setScale: false }, sync: { key: "run" } },
    scales: {
      x: { time: false, range: () => [chart().span.start, chart().span.end] },
      y: { range: () => [0, chart().ceiling || 1] },
    },
    axes: axesOf(chart, palette),
    series: [{}, ...series],
    hooks: {
      draw: [(plot) => drawOverlay(plot, chart(), palette)],
      setSelect: [(plot) => plot.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false)],
    },
  };
  return new uPlot(options, [[], ...series.map(() => [])], holder);
}
