// Rows as text that a spreadsheet takes in as columns, and never as formulas.

import type { Cell, Column, Row } from "../../data/report";

function cellText(cell: Cell | undefined): string {
  if (typeof cell !== "string") {
    return String(cell ?? "");
  }
  const line = cell.replace(/\p{Cc}/gu, " ");
  return /^\s*[=+\-@"]/.test(line) ? `'${line}` : line;
}

/** Copies exact values under their keys, which name the units: `duration_ns`, not "1.2 ms". */
export function copyRows(columns: Column[], rows: Row[]): Promise<void> {
  const keys = columns.map((column) => column.key).filter((key) => rows.some((row) => key in row));
  const lines = [keys, ...rows.map((row) => keys.map((key) => row[key]))];
  return navigator.clipboard.writeText(
    lines.map((cells) => `${cells.map(cellText).join("\t")}\n`).join(""),
  );
}
