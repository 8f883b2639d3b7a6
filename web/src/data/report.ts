// What the server answers with. src/serve/json.h describes the form on the wire.

export type Cell = string | number | boolean | null;
export type Row = Readonly<Record<string, Cell | undefined>>;

export type Unit =
  "text" | "plain" | "count" | "time" | "duration" | "bytes" | "share" | "real" | "flag";

export interface Column {
  key: string;
  /** Null for a column that links or marks rows, and is not shown. */
  title: string | null;
  unit: Unit;
}

export interface Table {
  key: string;
  title: string | null;
  shape: "rows" | "record" | "facts";
  /** How many rows a limit left out. */
  omitted: number;
  columns: Column[];
  rows: Row[];
}

export interface Report {
  tables: Table[];
  notes: string[];
}

export interface Failure {
  cause: string;
  cure: string;
}

const NO_TABLE: Table = { key: "", title: null, shape: "rows", omitted: 0, columns: [], rows: [] };

/** An empty table stands in for one that is absent or has not come yet. */
export function tableOf(report: Report | undefined, key: string): Table {
  return report?.tables.find((table) => table.key === key) ?? NO_TABLE;
}

/** A table's rows, as the type that the view's contract gives them. */
export function rowsOf<T = Row>(report: Report | undefined, key: string): T[] {
  return tableOf(report, key).rows as T[];
}

export function recordOf<T = Row>(report: Report | undefined, key: string): T | undefined {
  return rowsOf<T>(report, key)[0];
}

/** The table with only these columns, in this order. */
export function withColumns(table: Table, keys: string[]): Table {
  const columns = keys.flatMap((key) => table.columns.filter((column) => column.key === key));
  return { ...table, columns };
}
