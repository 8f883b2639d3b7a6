// A table of any length, of which only the rows in view exist in the page.

import "./table.css";
import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { clamp } from "../../data/clamp";
import { formatCell } from "../../data/format";
import type { Row } from "../../data/report";
import { useRowsInView } from "../useRowsInView";
import { copyRows } from "./clipboard";
import { type Field, fitWidths, type Order, SHARE_BAR_WIDTH } from "./fields";

/** As --row-height in theme.css. */
const ROW_HEIGHT = 24;

/** Browsers cut off elements that are much taller than this many rows. */
const MOST_ROWS = 500_000;

export interface GridProps {
  label: string;
  fields: Field[];
  rows: Row[];
  /** The most rows to show without scrolling. Without it, the grid fills its section. */
  height?: number;
  order?: Order;
  onSort?: (field: Field) => void;
  isChosen: (row: Row) => boolean;
  /** A click or an arrow key. */
  onChoose: (row: Row, byKey: boolean) => void;
  /** A double click or Enter. */
  onOpen: (row: Row) => void;
  /** Any other key on a row. */
  onKey?: (row: Row, key: string) => void;
}

function Heading({ field, order, onSort }: { field: Field } & Partial<GridProps>): VNode {
  const direction = order?.descending ? "descending" : "ascending";
  const sorted = order?.key === field.key;
  return (
    <th class={field.numeric ? "number" : ""} aria-sort={sorted ? direction : undefined}>
      <button type="button" title={field.title} disabled={!onSort} onClick={() => onSort?.(field)}>
        {sorted && (order.descending ? "↓" : "↑")}
        {field.title}
      </button>
    </th>
  );
}

function Value({ field, row }: { field: Field; row: Row }): VNode {
  const cell = row[field.key];
  const text = formatCell(cell, field.unit);
  if (field.unit === "share" && !field.render && typeof cell === "number") {
    const length = clamp(cell, 0, 1) * SHARE_BAR_WIDTH;
    return (
      <td class="number share" style={{ backgroundSize: `${length}px 8px` }}>
        {text}
      </td>
    );
  }
  return (
    <td class={field.numeric ? "number" : ""} title={field.numeric ? undefined : text}>
      {field.render ? field.render(row) : text}
    </td>
  );
}

function stepOf(key: string, page: number): number | undefined {
  const steps: Record<string, number> = {
    ArrowDown: 1,
    ArrowUp: -1,
    PageDown: page,
    PageUp: -page,
    End: MOST_ROWS,
    Home: -MOST_ROWS,
  };
  return steps[key];
}

export function Grid(props: GridProps): VNode {
  const { fields, rows, height, isChosen, onChoose, onOpen } = props;
  const count = Math.min(rows.length, MOST_ROWS);
  const { scroller, onScroll, size, first, end } = useRowsInView(count, ROW_HEIGHT, height);
  const [cursor, setCursor] = useState(-1);
  const page = Math.max(Math.floor(size.height / ROW_HEIGHT) - 1, height ?? 1);
  const widths = fitWidths(fields, size.width);

  function moveTo(index: number): void {
    const element = scroller.current;
    setCursor(index);
    if (element) {
      const least = (index + 2) * ROW_HEIGHT - element.clientHeight;
      element.scrollTop = clamp(element.scrollTop, least, index * ROW_HEIGHT);
    }
  }

  const chosen = rows.findIndex(isChosen);
  useLayoutEffect(() => {
    const row = rows[cursor];
    if (chosen >= 0 && !(row && isChosen(row))) {
      moveTo(chosen);
    }
  }, [chosen]);

  function onKeyDown(event: KeyboardEvent): void {
    const step = stepOf(event.key, page);
    const index = clamp(cursor + (step ?? 0), 0, count - 1);
    const row = rows[index];
    if (!row || event.target !== event.currentTarget || event.altKey) {
      return;
    }

    if (step) {
      event.preventDefault();
      moveTo(index);
      onChoose(row, true);
    } else if (event.key === "Enter") {
      onOpen(row);
    } else if (event.key === "c" && (event.ctrlKey || event.metaKey)) {
      void copyRows(fields, [row]);
    } else {
      props.onKey?.(row, event.key);
    }
  }

  function line(row: Row, index: number): VNode {
    function choose(): void {
      setCursor(index);
      onChoose(row, false);
    }
    return (
      <tr
        key={index}
        class={index === cursor ? "cursor" : ""}
        aria-rowindex={index + 2}
        aria-selected={isChosen(row)}
        onClick={choose}
        onDblClick={() => onOpen(row)}
      >
        {fields.map((field) => (
          <Value key={field.key} field={field} row={row} />
        ))}
        <td class="rest" />
      </tr>
    );
  }

  return (
    // biome-ignore lint/a11y/useSemanticElements: the table inside cannot scroll by itself
    <div
      ref={scroller}
      class="grid"
      role="grid"
      aria-label={props.label}
      aria-rowcount={count + 1}
      tabIndex={0}
      style={height && count > height ? { height: (height + 1.5) * ROW_HEIGHT } : {}}
      onScroll={onScroll}
      onKeyDown={onKeyDown}
    >
      <table>
        <colgroup>
          {fields.map((field, index) => (
            <col key={field.key} style={{ width: widths[index] }} />
          ))}
          <col />
        </colgroup>
        <thead>
          <tr>
            {fields.map((field) => (
              <Heading key={field.key} field={field} order={props.order} onSort={props.onSort} />
            ))}
            <th class="rest" />
          </tr>
        </thead>
        <tbody>
          <tr style={{ height: first * ROW_HEIGHT }} />
          {rows.slice(first, end).map((row, offset) => line(row, first + offset))}
          <tr style={{ height: (count - end) * ROW_HEIGHT }} />
        </tbody>
      </table>
    </div>
  );
}
