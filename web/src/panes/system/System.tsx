// The machine, processes and devices that the trace came from.

import type { VNode } from "preact";
import { formatBytes, formatDuration } from "../../data/format";
import type { Cell, Row } from "../../data/report";
import { useView } from "../../data/useView";
import { Answered, Pane } from "../../parts/layout/Pane";
import { TableSection } from "../../parts/table/TableSection";

const TALLEST = 24;

/** A fact's value is text, and its key names the unit. */
function readableValue({ key, value }: Row): Cell | undefined {
  const isNumber = /^\d+$/.test(String(value));
  if (isNumber && String(key).endsWith("_bytes")) {
    return formatBytes(Number(value));
  }
  return isNumber && key === "duration_ns" ? formatDuration(Number(value)) : value;
}

const FACTS = { value: { render: readableValue } };

export function System(): VNode {
  return (
    <Pane title="System">
      <Answered answer={useView("system")}>
        {(report) =>
          report.tables.map((table) => (
            <TableSection
              key={table.key}
              table={table}
              height={TALLEST}
              customs={table.columns.some(({ key }) => key === "value") ? FACTS : undefined}
            />
          ))
        }
      </Answered>
    </Pane>
  );
}
