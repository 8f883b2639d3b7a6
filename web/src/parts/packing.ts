import type { Span } from "../state/span";

/** Gives each span the first row in which it meets no other. They must come in order of start. */
export function rowsFor(spans: Span[]): number[] {
  const ends: number[] = [];
  return spans.map(({ start, end }) => {
    const free = ends.findIndex((each) => each <= start);
    const row = free < 0 ? ends.length : free;
    ends[row] = end;
    return row;
  });
}

export function countRows(rows: number[]): number {
  return rows.reduce((count, row) => Math.max(count, row + 1), 0);
}
