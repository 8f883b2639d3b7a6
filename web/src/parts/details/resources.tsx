// The details and history of a resource or an allocation.

import type { VNode } from "preact";
import { type Report, recordOf, rowsOf, tableOf, withColumns } from "../../data/report";
import { useView } from "../../data/useView";
import type { Subject } from "../../state/selection";
import { Facts, factsOf } from "../layout/Figures";
import { Section } from "../layout/Pane";
import { TableSection } from "../table/TableSection";
import { FactsSection, Panel, pairsOf } from "./Panel";

function Stack({ report }: { report: Report }): VNode | null {
  const frames = rowsOf(report, "stack").filter((frame) => !frame.internal);
  return frames.length ? (
    <Section title="Created by">
      <ol class="path">
        {frames.map(({ depth, function: name, file, line, module }) => (
          <li key={depth}>
            {name}{" "}
            <span class="muted" title={String(file ?? module ?? "")}>
              {String(file ?? module ?? "")
                .split("/")
                .at(-1)}
              {line && `:${line}`}
            </span>
          </li>
        ))}
      </ol>
    </Section>
  ) : null;
}

export function ResourceDetails({ subject }: { subject: Subject }): VNode {
  const answer = useView("resource", { id: subject.id });
  return (
    <Panel subject={subject} answer={answer} title={recordOf(answer.report, "resource")?.name}>
      {(report) => (
        <>
          <Facts facts={factsOf(tableOf(report, "resource"))} />
          <FactsSection title="Description" facts={pairsOf(rowsOf(report, "description"))} />
          <TableSection
            title="History"
            table={withColumns(tableOf(report, "history"), [
              ...["time_ns", "action", "frame"],
              ...["allocation", "offset", "size", "name"],
            ])}
            subject={({ allocation }) =>
              allocation ? { kind: "resource", id: String(allocation) } : undefined
            }
          />
          <Stack report={report} />
        </>
      )}
    </Panel>
  );
}
