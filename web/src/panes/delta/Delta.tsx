// What changed between two points.

import type { VNode } from "preact";
import { rowsOf, tableOf } from "../../data/report";
import { useView } from "../../data/useView";
import { Answered } from "../../parts/layout/Pane";
import { KindCards, type KindTotal } from "../../parts/memory/KindCards";
import { ComparedChoices, comparedPoints, MemoryPane } from "../../parts/memory/points";
import { TableSection } from "../../parts/table/TableSection";

export function Delta(): VNode {
  const answer = useView("memory_delta", comparedPoints());
  return (
    <MemoryPane title="Snapshot delta" tools={<ComparedChoices />}>
      <Answered answer={answer}>
        {(report) => (
          <>
            <KindCards kinds={rowsOf<KindTotal>(report, "kinds")} changes />
            <TableSection table={tableOf(report, "heaps")} />
            <TableSection table={tableOf(report, "kinds")} height={16} />
            <TableSection table={tableOf(report, "points")} />
          </>
        )}
      </Answered>
    </MemoryPane>
  );
}
