// What was made between two points and not freed, and what grows over the whole run.

import type { VNode } from "preact";
import { type Report, tableOf } from "../../data/report";
import { useView } from "../../data/useView";
import { Choice, type Choices } from "../../parts/layout/controls";
import { Answered } from "../../parts/layout/Pane";
import { Filters, filterOptions } from "../../parts/memory/filters";
import { ComparedChoices, MemoryPane } from "../../parts/memory/points";
import { TableSection } from "../../parts/table/TableSection";
import { place } from "../../state/place";
import { exampleOf, Finder } from "./Finder";

const MOST_GROUPS = 1000;

const MODES: Choices = [
  ["", "Between snapshots"],
  ["run", "Over the whole run"],
];

function Trends({ report }: { report: Report }): VNode {
  return (
    <>
      {["verdict", "growing", "undestroyed", "alive_at_end", "levelled"].map((key) => (
        <TableSection key={key} table={tableOf(report, key)} subject={exampleOf} />
      ))}
    </>
  );
}

function WholeRun(): VNode {
  const answer = useView("leaks", { ...filterOptions(), limit: MOST_GROUPS });
  return <Answered answer={answer}>{(report) => <Trends report={report} />}</Answered>;
}

export function Leaks(): VNode {
  const overRun = place.mode === "run";
  const tools = (
    <>
      <Choice name="mode" label="Look" choices={MODES} />
      {overRun ? <Filters /> : <ComparedChoices />}
    </>
  );
  return (
    <MemoryPane title="Leaks" tools={tools}>
      {overRun ? <WholeRun /> : <Finder />}
    </MemoryPane>
  );
}
