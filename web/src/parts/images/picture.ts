// The rows of the `images` view.

import { addressOf, type Options } from "../../data/server";

export interface Picture {
  id: number;
  frame: number | null;
  number: number | null;
  event: number | null;
  kind: string;
  name: string | null;
  resource_name: string | null;
  layer: number | null;
  width: number;
  height: number;
  format: string | null;
  /** Only a heatmap has tiles. */
  tile_size: number | null;
  tiles_across: number | null;
  tiles_down: number | null;
  /** Why it cannot be shown. */
  reason: string | null;
}

export const MOST_IMAGES = 2000;

export function sourceOf({ id }: Picture, look: Options = {}): string {
  return addressOf("image", { id, ...look });
}

export function titleOf({ kind, name, resource_name }: Picture): string {
  return [kind, resource_name ?? name].filter(Boolean).join(" · ");
}

export function sizeOf({ width, height }: Picture): string {
  return `${width} × ${height}`;
}

export function captionOf(picture: Picture): string {
  return picture.number === null ? sizeOf(picture) : `Frame ${picture.number} · ${sizeOf(picture)}`;
}

export function tilingOf({ tile_size, tiles_across, tiles_down }: Picture): string | null {
  return tile_size ? `${tiles_across} × ${tiles_down} tiles of ${tile_size} px` : null;
}

/**
 * What is most like the finished frame: the first presented image, or that frame's last target,
 * or its heatmap.
 */
export function likeliestOf(pictures: Picture[]): Picture | undefined {
  const shown = pictures.filter(({ frame, reason }) => frame === pictures[0]?.frame && !reason);
  return (
    shown.find(({ kind }) => kind === "framebuffer") ??
    shown.findLast(({ kind }) => kind === "target") ??
    shown.find(({ event }) => !event) ??
    pictures[0]
  );
}

/** What a heatmap lies over: a pass's over its first target, and a frame's over the frame. */
export function backdropOf(heatmap: Picture, pictures: Picture[]): Picture | undefined {
  const shown = pictures.filter(
    ({ frame, tile_size, reason }) => frame === heatmap.frame && !tile_size && !reason,
  );
  return heatmap.event
    ? shown.find(({ event, layer }) => event === heatmap.event && layer === heatmap.layer)
    : shown.find(({ kind }) => kind === "framebuffer");
}
