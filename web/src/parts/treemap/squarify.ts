// The squarified treemap of Bruls, Huizing and van Wijk.

import type { Box } from "../canvas";

export interface Tile<T> {
  item: T;
  box: Box;
}

/** The least square shape in a strip of areas, from `largest` to `smallest`, along `side`. */
function worstRatio(largest: number, smallest: number, total: number, side: number): number {
  const depthSquared = (total / side) ** 2;
  return Math.max(largest / depthSquared, depthSquared / smallest);
}

/** How many areas from `first` make the squarest strip, and their sum. */
function measureStrip(
  areas: number[],
  first: number,
  side: number,
): [count: number, total: number] {
  const largest = areas[first] ?? 0;
  let [count, total, ratio] = [0, 0, Number.POSITIVE_INFINITY];
  for (let area = areas[first]; area !== undefined; area = areas[first + count]) {
    const next = worstRatio(largest, area, total + area, side);
    if (next > ratio) {
      break;
    }
    [count, total, ratio] = [count + 1, total + area, next];
  }
  return [count, total];
}

/** Fills the box with a tile for each item that has a size, in proportion to it. */
export function squarify<T extends { size: number }>(items: T[], box: Box): Tile<T>[] {
  const sorted = items.filter(({ size }) => size > 0).sort((left, right) => right.size - left.size);
  const scale = (box.width * box.height) / sorted.reduce((sum, { size }) => sum + size, 0);
  const areas = sorted.map(({ size }) => size * scale);
  const tiles: Tile<T>[] = [];

  let { x, y, width, height } = box;
  while (tiles.length < sorted.length && width > 0 && height > 0) {
    const upright = width >= height;
    const side = upright ? height : width;
    const [count, total] = measureStrip(areas, tiles.length, side);
    const depth = total / side;

    let along = 0;
    for (const item of sorted.slice(tiles.length, tiles.length + count)) {
      const length = (item.size * scale) / depth;
      const placed = upright
        ? { x, y: y + along, width: depth, height: length }
        : { x: x + along, y, width: length, height: depth };
      tiles.push({ item, box: placed });
      along += length;
    }
    [x, y, width, height] = upright
      ? [x + depth, y, width - depth, height]
      : [x, y + depth, width, height - depth];
  }
  return tiles;
}
