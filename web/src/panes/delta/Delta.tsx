// What changed between two points.

import type { VNode } from "preact";
import { type Report, rowsOf, tableOf } from "../../data/report";
import { useView } from "../../data/useView";
import { Answered } from "../../parts/layout/Pane";
import { KindCards, type KindTotal } from "../../parts/memory/KindCards";
import { ComparedChoices, comparedPoints, MemoryPane } from "../../parts/memory/points";
import { signedColumns } from "../../parts/table/fields";
import { TableSection } from "../../parts/table/TableSection";

function Differences({ report }: { report: Report }): VNode {
  const heaps = tableOf(report, "heaps");
  const kinds = tableOf(report, "kinds");
  const largestFirst = rowsOf<KindTotal>(report, "kinds").toSorted(
    (left, right) => Math.abs(right.bytes ?? 0) - Math.abs(left.bytes ?? 0),
  );
  return (
    <>
      <KindCards kinds={largestFirst} changes />
      <TableSection
        table={heaps}
        customs={signedColumns(heaps, /^(allocations|resources)|bytes/)}
      />
      <TableSection table={kinds} customs={signedColumns(kinds, /^(count|bytes)/)} height={16} />
      <TableSection table={tableOf(report, "points")} />
    </>
  );
}

export function Delta(): VNode {
  const answer = useView("memory_delta", comparedPoints());
  return (
    <MemoryPane title="Snapshot delta" tools={<ComparedChoices />}>
      <Answered answer={answer}>{(report) => <Differences report={report} />}</Answered>
    </MemoryPane>
  );
}
