// How a table's columns are shown: which of them, how wide, and in what order the rows come.

import type { ComponentChildren, VNode } from "preact";
import { clamp } from "../../data/clamp";
import { formatCell, formatChange } from "../../data/format";
import type { Cell, Column, Row, Table } from "../../data/report";
import { CANVAS_FONT, type Colour, colourOfKind } from "../../state/theme";
import { Swatch } from "../layout/Figures";

/** A pane's own way to show a column, or a column of its own. */
export interface Custom {
  title?: string;
  width?: number;
  /** How narrow it may get where room is short. */
  least?: number;
  render: (row: Row) => ComponentChildren;
}

export interface Field extends Column {
  title: string;
  /** In pixels, as its content would like it. */
  width: number;
  least: number;
  numeric: boolean;
  render?: Custom["render"];
}

export interface Order {
  key: string;
  descending: boolean;
}

const ROWS_MEASURED = 200;
const DIGIT_WIDTH = 7;
const MOST_GROWTH = 0.4;
const PADDING = 22;
const WIDEST = 560;
const SQUEEZED = 130;

export const SHARE_BAR_WIDTH = 44;

const KIND_WITH_SWATCH: Custom = {
  render: (row) => (
    <>
      {typeof row.kind === "string" && <Swatch colour={colourOfKind(row.kind)} />}
      {row.kind}
    </>
  ),
};

/** For the columns that `isChange` picks: growth gets a plus sign. */
export function signedColumns(table: Table, isChange: RegExp): Record<string, Custom> {
  const signed = ({ key, unit }: Column): [string, Custom] => [
    key,
    {
      width: 92,
      render: (row) => formatChange(row[key], unit),
    },
  ];
  return Object.fromEntries(table.columns.filter(({ key }) => isChange.test(key)).map(signed));
}

const ruler = document.createElement("canvas").getContext("2d");

function widthOf(text: string): number {
  if (!ruler) {
    return text.length * DIGIT_WIDTH;
  }
  ruler.font = CANVAS_FONT.replace("11px", "12px");
  return ruler.measureText(text).width;
}

function fieldOf(column: Column, rows: Row[], custom: Custom | undefined): Field {
  const { key, unit } = column;
  const title = custom?.title ?? column.title ?? "";
  const sample = rows.slice(0, ROWS_MEASURED).concat(rows.slice(-1));
  const numeric = unit !== "text" && !sample.some((row) => typeof row[key] === "string");
  const longest = sample
    .map((row) => formatCell(row[key], unit))
    .reduce((left, right) => (right.length > left.length ? right : left), "");
  const extra = unit === "share" ? SHARE_BAR_WIDTH : custom ? 14 : 0;
  const content = numeric ? longest.length * DIGIT_WIDTH : widthOf(longest);
  return {
    key,
    unit,
    title,
    width: custom?.width ?? Math.min(Math.max(content + extra, widthOf(title)) + PADDING, WIDEST),
    least: custom?.least ?? SQUEEZED,
    numeric,
    render: custom?.render,
  };
}

/** Columns that have no title, or nothing in them, are left out. */
export function fieldsOf(table: Table, customs: Record<string, Custom> = {}): Field[] {
  const known = new Map(Object.entries({ kind: KIND_WITH_SWATCH, ...customs }));
  const isFilled = ({ key }: Column): boolean =>
    table.rows.some((row) => row[key] !== null && row[key] !== false);
  const own = Object.keys(customs)
    .filter((key) => !table.columns.some((column) => column.key === key))
    .map((key): Column => ({ key, title: null, unit: "text" }));

  return table.columns
    .filter((column) => column.title !== null && (table.key === "rows" || isFilled(column)))
    .concat(own)
    .map((column) => fieldOf(column, table.rows, known.get(column.key)));
}

/** Widths for `room`: columns grow a little into what is spare, and only text gives way. */
export function fitWidths(fields: Field[], room: number): number[] {
  const spare = room - fields.reduce((sum, field) => sum + field.width, 0);
  const give = fields.map(({ numeric, width, least }) =>
    spare > 0 ? width : numeric ? 0 : Math.max(width - least, 0),
  );
  const total = give.reduce((sum, each) => sum + each, 0);
  const scale = total ? clamp(spare / total, -1, MOST_GROWTH) : 0;
  return fields.map((field, index) => Math.floor(field.width + (give[index] ?? 0) * scale));
}

function compareCells(collator: Intl.Collator, left: Cell, right: Cell): number {
  return typeof left === "string" || typeof right === "string"
    ? collator.compare(String(left), String(right))
    : Number(left) - Number(right);
}

/** What is missing comes last, either way. */
export function sortRows(rows: Row[], order: Order | undefined): Row[] {
  if (!order) {
    return rows;
  }
  const collator = new Intl.Collator("en", { numeric: true });
  const sign = order.descending ? -1 : 1;
  return [...rows].sort((first, second) => {
    const left = first[order.key] ?? null;
    const right = second[order.key] ?? null;
    return left === null || right === null
      ? Number(left === null) - Number(right === null)
      : sign * compareCells(collator, left, right);
  });
}

/** A bar in a cell, from one share of its width to another. */
export function Bar({ from, to, colour }: { from: number; to: number; colour: Colour }): VNode {
  const style = {
    left: `${from * 100}%`,
    width: `${(to - from) * 100}%`,
    background: `var(--${colour})`,
  };
  return (
    <span class="track">
      <span style={style} />
    </span>
  );
}
