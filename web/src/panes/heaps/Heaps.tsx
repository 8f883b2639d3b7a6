// How full each heap is at a point, and what fills it.

import "./heaps.css";
import { Fragment, type VNode } from "preact";
import { formatBytes, formatCell } from "../../data/format";
import { type Report, type Row, rowsOf, tableOf } from "../../data/report";
import { useView } from "../../data/useView";
import { Answered, Columns, Section } from "../../parts/layout/Pane";
import { KindCards, type KindTotal } from "../../parts/memory/KindCards";
import { MemoryPane, PointChoice } from "../../parts/memory/points";
import { Bar } from "../../parts/table/fields";
import { TableSection } from "../../parts/table/TableSection";
import { place } from "../../state/place";
import { byId } from "../../state/selection";
import type { Colour } from "../../state/theme";

const MOST_ROWS = 100;

const METERS: [key: string, title: string, colour: Colour][] = [
  ["size", "Size", "neutral"],
  ["budget", "Budget", "neutral"],
  ["usage", "In use, by the driver's count", "hue-3"],
  ["allocated_bytes", "Allocated", "hue-0"],
  ["bound_bytes", "Bound to resources", "hue-1"],
  ["unbound_bytes", "Unbound", "hue-2"],
];

function Heap({ heap }: { heap: Row }): VNode {
  const meters = METERS.filter(([key]) => typeof heap[key] === "number");
  const longest = Math.max(1, ...meters.map(([key]) => Number(heap[key])));
  const [allocations, resources] = [heap.allocations, heap.resources].map((count) =>
    formatCell(count, "count"),
  );
  return (
    <Section
      title={String(heap.name ?? `Heap ${heap.id}`)}
      remark={`allocations: ${allocations} · resources: ${resources}`}
      tools={<span class="heap-status">{heap.status}</span>}
    >
      <div class="meters">
        {meters.map(([key, title, colour]) => (
          <Fragment key={key}>
            <span class="muted">{title}</span>
            <Bar from={0} to={Number(heap[key]) / longest} colour={colour} />
            <span class="amount">{formatBytes(Number(heap[key]))}</span>
          </Fragment>
        ))}
      </div>
    </Section>
  );
}

function Contents({ report }: { report: Report }): VNode {
  return (
    <>
      <TableSection title="At this point" table={tableOf(report, "point")} />
      <Columns>
        {rowsOf(report, "heaps")
          .filter((heap) => heap.size || heap.allocations)
          .map((heap) => (
            <Heap key={heap.id} heap={heap} />
          ))}
      </Columns>
      <TableSection table={tableOf(report, "allocators")} />
      <KindCards kinds={rowsOf<KindTotal>(report, "kinds")} />
      <TableSection table={tableOf(report, "failures")} />
      <TableSection table={tableOf(report, "pinned")} />
      <TableSection table={tableOf(report, "resources")} subject={byId("resource")} />
    </>
  );
}

export function Heaps(): VNode {
  const answer = useView("memory", { at: place.at, limit: MOST_ROWS });
  return (
    <MemoryPane title="Heaps" tools={<PointChoice />}>
      <Answered answer={answer}>{(report) => <Contents report={report} />}</Answered>
    </MemoryPane>
  );
}
