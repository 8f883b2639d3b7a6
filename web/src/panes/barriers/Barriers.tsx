// The program's barriers and those that its render passes imply.

import type { VNode } from "preact";
import { type Report, rowsOf, tableOf } from "../../data/report";
import { useView } from "../../data/useView";
import { Switch } from "../../parts/layout/controls";
import { Answered, Pane } from "../../parts/layout/Pane";
import { TableSection } from "../../parts/table/TableSection";
import { place } from "../../state/place";
import { isSelected, rangeOptions, subjectIn } from "../../state/selection";

const MOST_BARRIERS = 2000;

const NO_BARRIERS = {
  table: "barriers",
  cause: "No barriers match.",
  cure: "A Vulkan program's barriers are recorded at --detail passes and above.",
};

function Lists({ report }: { report: Report }): VNode {
  const chosen = rowsOf(report, "barriers").find((row) => isSelected(subjectIn(row, "event")));
  const parts = tableOf(report, "parts");
  const rows = chosen ? parts.rows.filter((part) => part.number === chosen.number) : parts.rows;
  return (
    <>
      <TableSection table={tableOf(report, "totals")} />
      <TableSection title="Barriers" table={tableOf(report, "barriers")} height="fill" />
      <TableSection
        title={chosen ? `Parts of barrier ${chosen.number}` : "Parts"}
        table={{ ...parts, rows }}
        height="fill"
      />
    </>
  );
}

export function Barriers(): VNode {
  const needless = Boolean(place.needless);
  const answer = useView("barriers", { ...rangeOptions(), needless, limit: MOST_BARRIERS });
  return (
    <Pane title="Barriers" tools={<Switch name="needless" label="Only needless ones" />}>
      <Answered answer={answer} unless={NO_BARRIERS}>
        {(report) => <Lists report={report} />}
      </Answered>
    </Pane>
  );
}
