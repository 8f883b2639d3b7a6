// What is known about the open trace before any pane is shown.

import { signal } from "@preact/signals";
import type { Span } from "../state/span";
import { recordOf, rowsOf } from "./report";
import { addressOf, type Outcome, request } from "./server";

interface TraceFacts {
  name: string;
  command: string | null;
  end_ns: number;
  damage: string | null;
  /** Whether a second run is open. */
  compared: boolean;
  /** Whether it is still being recorded. */
  live: boolean;
}

interface TableFacts {
  table: string;
  rows: number;
  columns: string;
}

export const opening = signal<Outcome | undefined>(undefined);

void request(addressOf("trace")).then((outcome) => {
  opening.value = outcome;
});

export function traceFacts(): TraceFacts | undefined {
  return recordOf<TraceFacts>(opening.value?.report, "trace");
}

function traceTables(): TableFacts[] {
  return rowsOf<TableFacts>(opening.value?.report, "schema");
}

export function traceHas(...tables: string[]): boolean {
  return traceTables().some(({ table, rows }) => rows > 0 && tables.includes(table));
}

export function wholeRun(): Span {
  return { start: 0, end: traceFacts()?.end_ns ?? 1 };
}
