// The resources alive at a point, by size.

import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { distinctNames } from "../../data/format";
import { type Report, type Row, rowsOf, tableOf } from "../../data/report";
import { useView } from "../../data/useView";
import { Choice, type Choices, Search, Switch } from "../../parts/layout/controls";
import { Answered, Section } from "../../parts/layout/Pane";
import { blockOf, KindLegend } from "../../parts/memory/blocks";
import { filterOptions } from "../../parts/memory/filters";
import { MemoryPane, PointChoice } from "../../parts/memory/points";
import { countOf } from "../../parts/table/TableSection";
import { type Group, Treemap } from "../../parts/treemap/Treemap";
import { place } from "../../state/place";

const MOST_RESOURCES = 10_000;

const GROUPINGS: Choices = [
  ["", "Heap"],
  ["allocation", "Allocation"],
  ["kind", "Kind"],
];

const NO_RESOURCES = {
  table: "resources",
  cause: "No resources match at this point.",
  cure: "Choose another point, or clear the search.",
};

function groupsOf(resources: Row[], heaps: Row[], grouping: string | undefined): Group[] {
  const heapTitles = distinctNames(heaps.map(({ id, name }) => [id, String(name ?? `Heap ${id}`)]));

  function nameOf({ kind, allocation, heap }: Row): string {
    if (grouping === "kind") {
      return String(kind);
    }
    if (grouping === "allocation") {
      return allocation ? `Allocation ${allocation}` : "Unbound";
    }
    return heap ? (heapTitles.get(heap) ?? `Heap ${heap}`) : "In no heap";
  }

  const groups = new Map<string, Group>();
  for (const resource of resources) {
    const name = nameOf(resource);
    const group = groups.get(name) ?? { name, blocks: [] };
    group.blocks.push(blockOf(resource, resource.id));
    groups.set(name, group);
  }
  return [...groups.values()];
}

function Picture({ report }: { report: Report }): VNode {
  const { group } = place;
  const table = tableOf(report, "resources");
  const heaps = rowsOf(useView("system").report, "heaps");
  const groups = useMemo(() => groupsOf(table.rows, heaps, group), [table, heaps, group]);
  return (
    <Section
      title="Resources"
      remark={countOf(table)}
      tools={<KindLegend rows={table.rows} />}
      fill
    >
      <Treemap label="Resources by size" groups={groups} />
    </Section>
  );
}

export function ResourceMap(): VNode {
  const answer = useView("resources", {
    at: place.at,
    // What the runtime made often lies in the same bytes as what the program asked for.
    implicit: place.implicit ? "show" : "hide",
    ...filterOptions(),
    limit: MOST_RESOURCES,
  });
  const tools = (
    <>
      <PointChoice />
      <Choice name="group" label="Group by" choices={GROUPINGS} />
      <Switch name="implicit" label="Implicit too" />
      <Search />
    </>
  );
  return (
    <MemoryPane title="Treemap" tools={tools}>
      <Answered answer={answer} unless={NO_RESOURCES}>
        {(report) => <Picture report={report} />}
      </Answered>
    </MemoryPane>
  );
}
