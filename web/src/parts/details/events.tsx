// The details of a GPU event, and of a CPU call.

import type { VNode } from "preact";
import { formatCell } from "../../data/format";
import { type Report, recordOf, rowsOf, tableOf, withColumns } from "../../data/report";
import { useView } from "../../data/useView";
import { byId, type Subject } from "../../state/selection";
import { colourOfKind } from "../../state/theme";
import { type Fact, Facts, factsOf, Swatch } from "../layout/Figures";
import { Section } from "../layout/Pane";
import { TableSection } from "../table/TableSection";
import { FactsSection, linkToSubject, Panel, RowSections } from "./Panel";
import { Stages } from "./pipelines";

const OWN_COLUMNS = [
  ...["kind", "label", "queue_name", "frame_number", "start_ns", "duration_ns", "estimated"],
  ...["draws", "elements", "instances", "bytes", "changed", "redundant"],
];

function Path({ report }: { report: Report }): VNode | null {
  const path = rowsOf(report, "path");
  return path.length ? (
    <Section title="Inside">
      <ol class="path">
        {path.map((step, depth) => (
          <li key={step.id} style={{ paddingLeft: depth * 10 }}>
            <Swatch colour={colourOfKind(step.kind)} />
            {linkToSubject("event", step.id, step.name ?? step.kind)}{" "}
            <span class="muted">{formatCell(step.duration_ns, "duration")}</span>
          </li>
        ))}
      </ol>
    </Section>
  ) : null;
}

function originOf(report: Report): Fact[] {
  const call = recordOf(report, "call");
  const pipeline = recordOf(report, "pipeline");
  return [
    ["Call", linkToSubject("call", call?.id, call?.name)],
    ["Thread", call?.thread_name],
    ["Delay from call", formatCell(call?.delay_ns, "duration")],
    ["Pipeline", linkToSubject("pipeline", pipeline?.id, pipeline?.name)],
    ["Pipeline hash", pipeline?.hash],
  ];
}

export function EventDetails({ subject }: { subject: Subject }): VNode {
  const answer = useView("event", { id: subject.id });
  return (
    <Panel subject={subject} answer={answer} title={recordOf(answer.report, "event")?.name}>
      {(report) => (
        <>
          <Facts facts={factsOf(withColumns(tableOf(report, "event"), OWN_COLUMNS))} />
          <FactsSection title="From" facts={originOf(report)} />
          <Path report={report} />
          <RowSections table={tableOf(report, "attachments")} title="Attachment" />
          <RowSections table={tableOf(report, "parts")} title="Barrier" />
          <TableSection table={tableOf(report, "statistics")} />
          <Stages report={report} />
        </>
      )}
    </Panel>
  );
}

export function CallDetails({ subject }: { subject: Subject }): VNode {
  const answer = useView("links", { call: subject.id });
  return (
    <Panel subject={subject} answer={answer} title={recordOf(answer.report, "call")?.name}>
      {(report) => (
        <>
          <Facts facts={factsOf(tableOf(report, "call"))} />
          <TableSection
            table={withColumns(tableOf(report, "work"), ["kind", "delay_ns", "duration_ns"])}
            subject={byId("event")}
          />
        </>
      )}
    </Panel>
  );
}
