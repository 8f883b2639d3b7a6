// Each allocation at a point, and where in it the resources lie.

import type { VNode } from "preact";
import { useCallback } from "preact/hooks";
import { formatBytes } from "../../data/format";
import { type Report, type Row, rowsOf, tableOf } from "../../data/report";
import { useView } from "../../data/useView";
import type { Box } from "../../parts/canvas";
import { Answered, Section } from "../../parts/layout/Pane";
import { blockOf, KindLegend } from "../../parts/memory/blocks";
import { MemoryPane, PointChoice } from "../../parts/memory/points";
import { countRows, rowsFor } from "../../parts/packing";
import { TableSection } from "../../parts/table/TableSection";
import { type Block, Blocks } from "../../parts/treemap/Blocks";
import type { Tile } from "../../parts/treemap/squarify";
import { place } from "../../state/place";
import { byId, selecting } from "../../state/selection";
import { colourOfKind } from "../../state/theme";

const MOST_ROWS = 10_000;

const NO_ALLOCATIONS = {
  table: "allocations",
  cause: "Nothing is allocated at this point.",
  cure: "Choose another point, such as the peak.",
};

function blockOfPart(part: Row): Block {
  return part.resource
    ? blockOf(part, part.resource)
    : { name: "unbound", size: Number(part.size), colour: colourOfKind(part.kind) };
}

/** The parts come in order of offset. One that aliases another goes on a row below it. */
function layOutParts(parts: Row[], size: number, room: Box): Tile<Block>[] {
  const rows = rowsFor(
    parts.map((part) => ({
      start: Number(part.offset),
      end: Number(part.offset) + Number(part.size),
    })),
  );
  const scale = room.width / size;
  const height = room.height / countRows(rows);
  return parts.map((part, index) => ({
    item: blockOfPart(part),
    box: {
      x: Number(part.offset) * scale,
      y: (rows[index] ?? 0) * height,
      width: Number(part.size) * scale,
      height,
    },
  }));
}

function Layout({ allocation }: { allocation: Row }): VNode {
  const { id, name, size } = allocation;
  const { report } = useView("allocations", { at: place.at, id, limit: MOST_ROWS });
  const parts = rowsOf(report, "layout");
  const layOut = useCallback((room: Box) => layOutParts(parts, Number(size), room), [parts, size]);
  return (
    <>
      <Section
        title={String(name ?? `Allocation ${id}`)}
        remark={formatBytes(Number(size))}
        tools={<KindLegend rows={parts} />}
      >
        <Blocks label="The allocation's layout" layOut={layOut} height={64} />
      </Section>
      <TableSection title="Layout" table={tableOf(report, "layout")} height="fill" />
    </>
  );
}

function Explorer({ report }: { report: Report }): VNode {
  const table = tableOf(report, "allocations");
  const chosen = table.rows.find(({ id }) => String(id) === place.allocation) ?? table.rows[0];
  return (
    <>
      <TableSection
        title="Allocations"
        table={table}
        isChosen={(row) => row === chosen}
        choosing={(row) => ({ allocation: String(row.id) })}
        opening={(row) => selecting(byId("resource")(row))}
      />
      {chosen && <Layout allocation={chosen} />}
    </>
  );
}

export function Allocations(): VNode {
  const answer = useView("allocations", { at: place.at, limit: MOST_ROWS });
  return (
    <MemoryPane title="Allocations" tools={<PointChoice />}>
      <Answered answer={answer} unless={NO_ALLOCATIONS}>
        {(report) => <Explorer report={report} />}
      </Answered>
    </MemoryPane>
  );
}
