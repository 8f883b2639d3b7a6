// Where the timeline's tracks, lanes and pieces lie.

import { lengthOf, type Span, type Timed } from "../../state/span";
import type { Box } from "../canvas";

/** A row of the `timeline` view's `tracks`. */
export interface Track {
  kind: "frames" | "thread" | "queue";
  id: number | null;
  name: string | null;
  owner: string | null;
}

/** A row of its `pieces`: one interval, or `count` that are too small to tell apart. */
export interface Piece extends Timed {
  track: number | null;
  band: string;
  row: number;
  count: number;
  total_ns: number;
  id: number | null;
  call: number | null;
  kind: string | null;
  name: string | null;
}

export interface Lane {
  key: string;
  band: string;
  top: number;
  height: number;
  pieces: Piece[];
}

export interface Layout {
  headings: { track: Track; top: number }[];
  lanes: Map<string, Lane>;
  height: number;
}

/** The most rows that each lane has had, so that lanes stay in place while the view moves. */
export type Depths = Map<string, number>;

export const GUTTER = 128;
export const RULER_HEIGHT = 24;
export const HEADING_HEIGHT = 22;

export const ROW_HEIGHT = 22;
const LANE_GAP = 4;

const BANDS: Record<Track["kind"], string[]> = {
  frames: ["frames"],
  thread: ["zones", "calls"],
  queue: ["submits", "command buffers", "labels", "passes", "commands"],
};

export function laneKey(track: number | null, band: string): string {
  return `${track ?? 0}/${band}`;
}

export function trackKindOf(band: string): Track["kind"] {
  return band === "frames" ? "frames" : BANDS.thread.includes(band) ? "thread" : "queue";
}

/** The view gives each lane's pieces one after another. */
function groupByLane(pieces: Piece[]): Map<string, Piece[]> {
  const groups = new Map<string, Piece[]>();
  let group: Piece[] = [];
  for (const piece of pieces) {
    if (piece.track !== group[0]?.track || piece.band !== group[0].band) {
      group = [];
      groups.set(laneKey(piece.track, piece.band), group);
    }
    group.push(piece);
  }
  return groups;
}

/** The listed tracks, and one for each id that a damaged trace uses without describing it. */
function allTracks(tracks: Track[], pieces: Piece[]): Track[] {
  const all = new Map(tracks.map((track) => [`${track.kind}${track.id}`, track]));
  for (const { band, track: id } of pieces) {
    const kind = trackKindOf(band);
    if (!all.has(`${kind}${id}`)) {
      all.set(`${kind}${id}`, { kind, id, name: null, owner: null });
    }
  }
  return [...all.values()];
}

export function layOut(tracks: Track[], pieces: Piece[], depths: Depths): Layout {
  const groups = groupByLane(pieces);
  for (const [key, group] of groups) {
    const deeper = (depth: number, { row }: Piece): number => Math.max(depth, row + 1);
    depths.set(key, group.reduce(deeper, depths.get(key) ?? 0));
  }

  const layout: Layout = { headings: [], lanes: new Map(), height: RULER_HEIGHT + LANE_GAP };
  const firsts = [...groups.values()].flatMap((group) => group.slice(0, 1));
  for (const track of allTracks(tracks, firsts)) {
    const bands = BANDS[track.kind].filter((band) => depths.has(laneKey(track.id, band)));
    if (bands.length && track.kind !== "frames") {
      layout.headings.push({ track, top: layout.height });
      layout.height += HEADING_HEIGHT + LANE_GAP;
    }
    for (const band of bands) {
      const key = laneKey(track.id, band);
      const height = (depths.get(key) ?? 1) * ROW_HEIGHT;
      const own = groups.get(key) ?? [];
      layout.lanes.set(key, { key, band, top: layout.height, height, pieces: own });
      layout.height += height + LANE_GAP;
    }
  }
  return layout;
}

/** Those that show between two heights. */
export function lanesBetween(layout: Layout, top: number, bottom: number): Lane[] {
  return [...layout.lanes.values()].filter(
    (lane) => lane.top <= bottom && lane.top + lane.height > top,
  );
}

/** Maps between time and the canvas's pixels. */
export class Scale {
  readonly nsPerPixel: number;

  constructor(
    readonly span: Span,
    readonly width: number,
  ) {
    this.nsPerPixel = lengthOf(span) / Math.max(width - GUTTER, 1);
  }

  xOf(time: number): number {
    return GUTTER + (time - this.span.start) / this.nsPerPixel;
  }

  timeAt(x: number): number {
    return this.span.start + (x - GUTTER) * this.nsPerPixel;
  }

  /** The part that is in view, in whole pixels and at least one; undefined if there is none. */
  pixelsOf({ start_ns, duration_ns }: Timed): Pick<Box, "x" | "width"> | undefined {
    const left = Math.max(Math.round(this.xOf(start_ns)), GUTTER);
    const right = Math.min(Math.round(this.xOf(start_ns + duration_ns)), this.width);
    return right < left ? undefined : { x: left, width: Math.max(right - left, 1) };
  }
}

export function boxOf(piece: Piece, lane: Lane, scale: Scale): Box | undefined {
  const pixels = scale.pixelsOf(piece);
  const y = lane.top + piece.row * ROW_HEIGHT;
  return pixels && { x: pixels.x, y, width: pixels.width, height: ROW_HEIGHT - 1 };
}
