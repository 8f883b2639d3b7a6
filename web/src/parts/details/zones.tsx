// The details of a CPU zone.

import type { VNode } from "preact";
import { recordOf, tableOf, withColumns } from "../../data/report";
import { type Answer, useView } from "../../data/useView";
import { byId, type Subject } from "../../state/selection";
import { Facts, factsOf } from "../layout/Figures";
import { TableSection } from "../table/TableSection";
import { Panel } from "./Panel";

const MOST_CALLS = 2000;

export function useZone(id: string | undefined): Answer {
  return useView(id && "zone", { id, limit: MOST_CALLS });
}

export function ZoneDetails({ subject }: { subject: Subject }): VNode {
  const answer = useZone(subject.id);
  return (
    <Panel subject={subject} answer={answer} title={recordOf(answer.report, "zone")?.name}>
      {(report) => (
        <>
          <Facts facts={factsOf(tableOf(report, "zone"))} />
          <TableSection
            table={withColumns(tableOf(report, "calls"), ["name", "duration_ns"])}
            subject={byId("call")}
          />
        </>
      )}
    </Panel>
  );
}
