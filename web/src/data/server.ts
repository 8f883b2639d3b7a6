// Requests to the server that sent the page.

import type { Cell, Failure, Report, Table } from "./report";

/** Options without a value are left out; `true` is a switch. */
export type Options = Record<string, string | number | boolean | null | undefined>;

export type Outcome = { report: Report; failure?: never } | { report?: never; failure: Failure };

type PackedTable = Omit<Table, "rows"> & { rows: Cell[][] };

const search = new URLSearchParams(location.search);
const token = search.get("token") ?? "";

/** Which of two compared runs the panes show. Ids and times differ, so the page loads anew. */
export const shownRun = search.get("run") === "base" ? "base" : "new";

export function addressOfRun(run: string): string {
  return `?${new URLSearchParams({ token, run })}`;
}

const UNREACHABLE: Failure = {
  cause: "the server does not answer.",
  cure: "Run `strobo view` again, and open the address that it prints.",
};

export function addressOf(route: string, options: Options = {}): string {
  const query = new URLSearchParams({ token, ...(shownRun === "base" && { run: shownRun }) });
  for (const [name, value] of Object.entries(options)) {
    if (value !== undefined && value !== null && value !== false && value !== "") {
      query.set(name, value === true ? "" : String(value));
    }
  }
  return `api/${route}?${query}`;
}

// Rows inherit nothing, since SQL can give a column any name. With no prototype at all, engines
// would keep each as a hash table.
const EMPTY_ROW = Object.create(null);

function unpack(table: PackedTable): Table {
  const keys = table.columns.map((column) => column.key);
  const rows = table.rows.map((cells) => {
    const row: Record<string, Cell> = Object.create(EMPTY_ROW);
    let index = 0;
    for (const key of keys) {
      row[key] = cells[index++] ?? null;
    }
    return row;
  });
  return { ...table, rows };
}

export async function request(address: string, method = "GET"): Promise<Outcome> {
  try {
    const response = await fetch(address, { method });
    const body = await response.json();
    return response.ok
      ? { report: { tables: body.tables.map(unpack), notes: body.notes } }
      : { failure: body };
  } catch {
    return { failure: UNREACHABLE };
  }
}
