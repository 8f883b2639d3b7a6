// The resources alive at a point, under a summary by kind.

import type { VNode } from "preact";
import { formatCell } from "../../data/format";
import { recordOf, rowsOf, tableOf } from "../../data/report";
import { useView } from "../../data/useView";
import { Choice, type Choices } from "../../parts/layout/controls";
import { Answered } from "../../parts/layout/Pane";
import { Filters, filterOptions } from "../../parts/memory/filters";
import { KindCards, type KindTotal } from "../../parts/memory/KindCards";
import { MemoryPane, PointChoice } from "../../parts/memory/points";
import { TableSection } from "../../parts/table/TableSection";
import { place } from "../../state/place";
import { byId } from "../../state/selection";

const MOST_RESOURCES = 20_000;

const STATUSES: Choices = [
  ["", "Any"],
  ["unbound", "Unbound"],
  ["aliased", "Aliased"],
  ["orphaned", "Orphaned"],
];

const NO_RESOURCES = {
  table: "resources",
  cause: "No resources match at this point.",
  cure: "Choose another point, or loosen the filters.",
};

export function Resources(): VNode {
  const { at, only } = place;
  const answer = useView("resources", { at, only, ...filterOptions(), limit: MOST_RESOURCES });
  const kinds = rowsOf<KindTotal>(useView("memory", { at, limit: 1 }).report, "kinds");
  const kindChoices: Choices = kinds.flatMap(({ kind }) => (kind ? [[kind, kind] as const] : []));

  const tools = (
    <>
      <PointChoice />
      <Choice name="kind" label="Kind" choices={[["", "Any"], ...kindChoices]} />
      <Choice name="only" label="Status" choices={STATUSES} />
      <Filters />
    </>
  );
  return (
    <MemoryPane title="Resources" tools={tools}>
      <KindCards kinds={kinds} />
      <Answered answer={answer} unless={NO_RESOURCES}>
        {(report) => (
          <TableSection
            title="Resources"
            table={tableOf(report, "resources")}
            tools={
              <span class="muted">
                {formatCell(recordOf(report, "total")?.bytes, "bytes")} in all
              </span>
            }
            height="fill"
            subject={byId("resource")}
          />
        )}
      </Answered>
    </MemoryPane>
  );
}
