// Paints the timeline.

import { clamp } from "../../data/clamp";
import { formatCount, formatDuration, formatTick } from "../../data/format";
import type { Span } from "../../state/span";
import type { Colour } from "../../state/theme";
import { type Box, drawText } from "../canvas";
import { Brush } from "./Brush";
import {
  drawGrid,
  drawShade,
  drawUpright,
  fillSpan,
  type TimeCanvas,
  tickStep,
  ticksOf,
} from "./backdrop";
import {
  boxOf,
  GUTTER,
  HEADING_HEIGHT,
  type Lane,
  type Layout,
  laneKey,
  lanesBetween,
  type Piece,
  ROW_HEIGHT,
  RULER_HEIGHT,
} from "./layout";

export interface Vsync {
  time_ns: number;
  missed: boolean;
}

/** From a CPU call to the start of GPU work that it submitted. */
export interface Connector {
  from: { track: number | null; time: number };
  to: { track: number | null; band: string; time: number };
  delay_ns: number;
}

export interface Picture {
  pieces: Piece[];
  vsyncs: Vsync[];
  connectors: Connector[];
  colourOf: (piece: Piece) => Colour;
  isSelected: (piece: Piece) => boolean;
  /** The pieces of every other call fade. */
  markedCalls: Set<number | null>;
}

export interface Surface extends TimeCanvas {
  layout: Layout;
  scrolled: number;
}

const FADED = 0.4;
const FAINTEST_MERGED = 0.45;
const OPACITIES = 16;
const NARROWEST_PARTED = 5;
const NARROWEST_CAPTIONED = 30;

function drawRuler({ context, palette, scale }: Surface): void {
  context.fillStyle = palette("chrome");
  context.fillRect(0, 0, scale.width, RULER_HEIGHT);
  context.fillStyle = palette("line");
  context.fillRect(0, RULER_HEIGHT - 1, scale.width, 1);

  context.fillStyle = palette("muted");
  for (const tick of ticksOf(scale)) {
    const x = Math.round(scale.xOf(tick));
    context.fillRect(x, RULER_HEIGHT - 7, 1, 6);
    context.fillText(formatTick(tick, tickStep(scale), scale.span.end), x + 4, RULER_HEIGHT / 2);
  }
}

function captionOf(piece: Piece, box: Box, context: CanvasRenderingContext2D): string {
  if (piece.count > 1) {
    return formatCount(piece.count);
  }
  const name = piece.name ?? piece.kind?.replace("_", " ") ?? "";
  const full = `${name}  ·  ${formatDuration(piece.duration_ns)}`;
  return context.measureText(full).width + 12 < box.width ? full : name;
}

function isFaded(picture: Picture, piece: Piece): boolean {
  const { markedCalls } = picture;
  return (
    markedCalls.size > 0 &&
    !(markedCalls.has(piece.call) || piece.band === "frames" || picture.isSelected(piece))
  );
}

/** Merged pieces are as faint as they are sparse, in steps so that neighbours often agree. */
function opacityOf(piece: Piece): number {
  const density = piece.count > 1 ? piece.total_ns / Math.max(piece.duration_ns, 1) : 1;
  return clamp(Math.round(density * OPACITIES) / OPACITIES, FAINTEST_MERGED, 1);
}

function drawLane(surface: Surface, picture: Picture, lane: Lane): void {
  const { context, palette, scale } = surface;
  const brush = new Brush(context);
  const captioned: [Piece, Box][] = [];
  const outlined: Box[] = [];
  for (const piece of lane.pieces) {
    const box = boxOf(piece, lane, scale);
    if (!box) {
      continue;
    }
    const opacity = isFaded(picture, piece) ? FADED : opacityOf(piece);
    const filled = { ...box, width: box.width - (box.width > NARROWEST_PARTED ? 1 : 0) };
    brush.fill(filled, palette(picture.colourOf(piece)), opacity);
    if (box.width > NARROWEST_CAPTIONED) {
      captioned.push([piece, box]);
    }
    if (picture.isSelected(piece)) {
      outlined.push(box);
    }
  }
  brush.lift();

  context.fillStyle = palette("ink");
  for (const [piece, box] of captioned) {
    context.globalAlpha = isFaded(picture, piece) ? 2 * FADED : 1;
    drawText(context, captionOf(piece, box, context), box);
  }
  context.globalAlpha = 1;
  context.strokeStyle = palette("text");
  context.lineWidth = 1.5;
  for (const box of outlined) {
    context.strokeRect(box.x, box.y, box.width, box.height);
  }
}

/** Just before `x`, where it hides nothing of the call that starts there. */
function drawBadge({ context, palette }: Surface, text: string, x: number, y: number): void {
  const width = context.measureText(text).width + 10;
  const box = { x: Math.max(x - width - 3, GUTTER), y: y + 2, width, height: ROW_HEIGHT - 5 };
  context.fillStyle = palette("accent");
  context.fillRect(box.x, box.y, box.width, box.height);
  context.fillStyle = palette("surface");
  drawText(context, text, box);
}

function drawConnector(surface: Surface, connector: Connector): void {
  const { context, palette, layout, scale } = surface;
  const { from, to } = connector;
  const upper = layout.lanes.get(laneKey(from.track, "calls"));
  const lower = layout.lanes.get(laneKey(to.track, to.band));
  if (!upper || !lower) {
    return;
  }

  const xOf = (time: number): number => clamp(scale.xOf(time), 0, scale.width + 1);
  const [left, right] = [xOf(from.time), xOf(to.time)];
  const level = lower.top - 2;
  context.strokeStyle = palette("accent");
  context.lineWidth = 1.5;
  context.beginPath();
  context.moveTo(left, upper.top + upper.height - 1);
  context.lineTo(left, level);
  context.lineTo(right, level);
  context.lineTo(right, lower.top);
  context.stroke();
  if (left >= GUTTER && left <= scale.width) {
    drawBadge(surface, `${formatDuration(connector.delay_ns)} to start`, left, upper.top);
  }
}

function drawLanes(surface: Surface, picture: Picture): void {
  const { context, palette, layout, scale, scrolled, height } = surface;
  context.save();
  context.translate(0, -scrolled);
  context.fillStyle = palette("chrome");
  for (const { top } of layout.headings) {
    context.fillRect(0, top, scale.width, HEADING_HEIGHT);
  }

  context.beginPath();
  context.rect(GUTTER, 0, scale.width, layout.height);
  context.clip();
  for (const lane of lanesBetween(layout, scrolled, scrolled + height)) {
    drawLane(surface, picture, lane);
  }
  for (const connector of picture.connectors) {
    drawConnector(surface, connector);
  }
  context.restore();
}

export function drawTimeline(surface: Surface, picture: Picture, shaded: Span | undefined): void {
  const { context, palette } = surface;
  drawGrid(surface);
  drawLanes(surface, picture);
  for (const vsync of picture.vsyncs) {
    context.fillStyle = vsync.missed ? palette("bad") : `${palette("good")}90`;
    drawUpright(surface, vsync.time_ns);
  }
  drawRuler(surface);
  if (shaded) {
    drawShade(surface, shaded);
    context.fillStyle = palette("accent");
    fillSpan(surface, shaded, RULER_HEIGHT - 3, 3);
  }
}
