// The whole run at a glance, and a summary of any range that is dragged out of it.

import type { VNode } from "preact";
import { type Report, recordOf, rowsOf, tableOf, withColumns } from "../../data/report";
import { wholeRun } from "../../data/trace";
import { useRange } from "../../data/useRange";
import { type Answer, useView } from "../../data/useView";
import { Link } from "../../parts/layout/controls";
import { Cards, factsOf } from "../../parts/layout/Figures";
import { Answered, Columns, Empty, Failed, Pane, Section } from "../../parts/layout/Pane";
import { SurfaceChoice } from "../../parts/layout/SurfaceChoice";
import { RunPlots } from "../../parts/plot/RunPlots";
import { framesTitle, type Sample } from "../../parts/plot/samples";
import { plotWindow, WholeRunButton } from "../../parts/plot/window";
import { TableSection } from "../../parts/table/TableSection";
import { place } from "../../state/place";
import { rangeOptions } from "../../state/selection";
import { type Span, windowOptions, writeSpan } from "../../state/span";

const SAMPLES = 1000;

const NOTHING_TIMED = {
  cause: "This trace has no frames and no timed GPU work.",
  cure: "Record a program that uses the GPU with: strobo record -- PROGRAM",
};

function Range({ span, stretch }: { span: Span; stretch: Answer }): VNode | null {
  const sample = recordOf<Sample>(stretch.report, "stretch");
  if (!sample) {
    return null;
  }
  const tools = (
    <>
      <Link to={{ window: writeSpan(span) }}>Zoom to it</Link>
      <Link to={{ pane: "timeline", zoom: writeSpan(span) }}>Show in timeline</Link>
    </>
  );
  const figures = ["start_ns", "duration_ns", "gpu_busy_share"];
  return (
    <Section title="Range" remark={framesTitle(sample)} tools={tools}>
      <Cards facts={factsOf(withColumns(tableOf(stretch.report, "stretch"), figures))} />
    </Section>
  );
}

function Summary({ report, stretch }: { report: Report; stretch: Answer }): VNode {
  return (
    <>
      <Columns>
        {["frame_time", "limit", "work"].map((key) => (
          <TableSection key={key} table={tableOf(report, key)} />
        ))}
      </Columns>
      <TableSection table={tableOf(stretch.report, "work")} title="GPU work in the range" />
      <TableSection table={tableOf(report, "queues")} />
      <Columns>
        {["counts", "overhead", "losses"].map((key) => (
          <TableSection key={key} table={tableOf(report, key)} />
        ))}
      </Columns>
    </>
  );
}

export function Overview(): VNode {
  const zoomed = plotWindow();
  const shown = zoomed ?? wholeRun();
  const { surface } = place;
  const overview = useView("overview", { ...windowOptions(shown), width: SAMPLES, surface });
  const samples = rowsOf<Sample>(overview.report, "samples");
  const { span, stretch } = useRange();

  // It reads more of the trace than the plots do, and so waits for them.
  const workload = useView(overview.report && "workload", rangeOptions());

  const tools = (
    <>
      <span class="muted">Drag to choose a range, or click a frame</span>
      {overview.report && <SurfaceChoice />}
      <WholeRunButton />
    </>
  );
  const empty = overview.report && !samples.length && !zoomed;
  return (
    <Pane title="Overview" tools={tools}>
      {overview.failure && <Failed failure={overview.failure} />}
      {empty && <Empty {...NOTHING_TIMED} />}
      {overview.report && !empty && (
        <>
          <RunPlots samples={samples} span={shown} shaded={span} />
          {span && <Range span={span} stretch={stretch} />}
          <Answered answer={workload}>
            {(report) => <Summary report={report} stretch={stretch} />}
          </Answered>
        </>
      )}
    </Pane>
  );
}
