// The details and history of a resource or an allocation.

import type { VNode } from "preact";
import { formatCell } from "../../data/format";
import { type Report, type Row, recordOf, rowsOf, tableOf } from "../../data/report";
import { useView } from "../../data/useView";
import type { Subject } from "../../state/selection";
import { Facts, factsOf } from "../layout/Figures";
import { Section } from "../layout/Pane";
import { countOf } from "../table/TableSection";
import { FactsSection, linkToSubject, Panel, pairsOf } from "./Panel";

const MOST_STEPS = 500;

function StackFrame({ frame }: { frame: Row }): VNode {
  const path = String(frame.file ?? frame.module ?? "");
  return (
    <li>
      {frame.function}{" "}
      <span class="muted" title={path}>
        {path.split("/").at(-1)}
        {frame.line ? `:${frame.line}` : ""}
      </span>
    </li>
  );
}

function Stack({ report }: { report: Report }): VNode | null {
  const frames = rowsOf(report, "stack").filter((frame) => !frame.internal);
  return frames.length ? (
    <Section title="Created by">
      <ol class="path">
        {frames.map((frame) => (
          <StackFrame key={frame.depth} frame={frame} />
        ))}
      </ol>
    </Section>
  ) : null;
}

function Step({ step }: { step: Row }): VNode {
  const { action, name, allocation, offset, size, frame } = step;
  const remarks = [
    offset !== null && `at ${formatCell(offset, "count")}`,
    formatCell(size, "bytes"),
    frame !== null && `frame ${frame}`,
  ];
  return (
    <>
      {action} {name} {linkToSubject("resource", allocation, `allocation ${allocation}`)}{" "}
      <span class="muted">{remarks.filter(Boolean).join(" · ")}</span>
    </>
  );
}

function History({ report }: { report: Report }): VNode | null {
  const table = tableOf(report, "history");
  return table.rows.length ? (
    <Section title="History" remark={countOf(table)}>
      <ol class="history">
        {table.rows.map((step, index) => (
          <li key={index}>
            <time>{formatCell(step.time_ns, "time")}</time>
            <p>
              <Step step={step} />
            </p>
          </li>
        ))}
      </ol>
    </Section>
  ) : null;
}

export function ResourceDetails({ subject }: { subject: Subject }): VNode {
  const answer = useView("resource", { id: subject.id, limit: MOST_STEPS });
  return (
    <Panel subject={subject} answer={answer} title={recordOf(answer.report, "resource")?.name}>
      {(report) => (
        <>
          <Facts facts={factsOf(tableOf(report, "resource"))} />
          <FactsSection title="Description" facts={pairsOf(rowsOf(report, "description"))} />
          <History report={report} />
          <Stack report={report} />
        </>
      )}
    </Panel>
  );
}
