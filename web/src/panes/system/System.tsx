// The machine, processes and devices that the trace came from.

import type { VNode } from "preact";
import { useView } from "../../data/useView";
import { Answered, Pane } from "../../parts/layout/Pane";
import { TableSection } from "../../parts/table/TableSection";

const TALLEST = 16;

export function System(): VNode {
  return (
    <Pane title="System">
      <Answered answer={useView("system")}>
        {(report) =>
          report.tables.map((table) => (
            <TableSection key={table.key} table={table} height={TALLEST} />
          ))
        }
      </Answered>
    </Pane>
  );
}
