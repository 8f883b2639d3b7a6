// The last seconds of a program that is running, and the means to steer its recording.

import "./live.css";
import type { VNode } from "preact";
import type { Series } from "../../data/counters";
import { formatCell } from "../../data/format";
import { rowsOf, tableOf, withColumns } from "../../data/report";
import type { Options } from "../../data/server";
import { traceFacts, wholeRun } from "../../data/trace";
import { useRange } from "../../data/useRange";
import { useView } from "../../data/useView";
import { Choice, type Choices, Link, Switch } from "../../parts/layout/controls";
import { Cards, type Fact } from "../../parts/layout/Figures";
import { Columns, Empty, Pane } from "../../parts/layout/Pane";
import { RunPlots } from "../../parts/plot/RunPlots";
import type { Sample } from "../../parts/plot/samples";
import { TableSection } from "../../parts/table/TableSection";
import { place, toggling } from "../../state/place";
import { type Span, windowOptions, writeSpan } from "../../state/span";
import { CounterPlot } from "./CounterPlot";
import { Orders } from "./Orders";
import { useFollowing } from "./useFollowing";
import { type Recording, useRecording } from "./useRecording";

const SAMPLES = 400;
const USUAL_SECONDS = 10;
const MEMORY = "gpu_memory";

const LENGTHS: Choices = [
  ["4", "4 s"],
  ["", "10 s"],
  ["60", "1 min"],
  ["600", "10 min"],
];

function recentSpan(): Span {
  const length = 1e9 * (Number(place.seconds) || USUAL_SECONDS);
  const end = Math.max(wholeRun().end, length);
  return { start: end - length, end };
}

/** It ends where the recording does, and so changes with it even before the plots are full. */
function recordedPart(span: Span): Options {
  return { ...windowOptions({ ...span, end: wholeRun().end }), width: SAMPLES };
}

function latestFacts(samples: Sample[]): Fact[] {
  const last = samples.at(-1);
  return [
    ["Frame", formatCell(last?.last_frame, "plain")],
    ["Frame time", formatCell(last?.mean_ns, "duration")],
    ["FPS", formatCell(last?.fps, "real")],
  ];
}

function Counters(props: { span: Span; shaded: Span | undefined; process?: number | null }): VNode {
  const { report } = useView("counter_series", recordedPart(props.span));
  const counters = rowsOf<Series>(report, "series").filter(
    ({ process }) => !props.process || !process || process === props.process,
  );
  const titleOf = ({ name, of }: Series) => (of ? `${name}, ${of}` : name);
  const memory = counters.find(({ name }) => name === MEMORY);
  const others = counters.filter((counter) => counter !== memory);
  const chosen = others.find((counter) => titleOf(counter) === place.counter) ?? others[0];
  const choices: Choices = others.map((each, index) => [index ? titleOf(each) : "", titleOf(each)]);
  const tools = <Choice name="counter" label="Show" choices={choices} />;

  return (
    <div>
      {memory && <CounterPlot {...props} title="GPU memory" counter={memory} report={report} />}
      {chosen && (
        <CounterPlot {...props} title="Counter" counter={chosen} report={report} tools={tools} />
      )}
    </div>
  );
}

function Contexts({ recording }: { recording: Recording }): VNode {
  const { pid } = place;
  const columns = ["pid", "program", "api", "name", "frames"];
  return (
    <TableSection
      title="Processes and contexts"
      table={withColumns(tableOf(recording.report, "contexts"), columns)}
      isChosen={(row) => String(row.pid) === pid}
      choosing={(row) => toggling("pid", String(row.pid ?? ""))}
    />
  );
}

function RangeLinks({ range }: { range: Span }): VNode {
  return (
    <>
      <Link to={{ pane: "timeline", zoom: writeSpan(range) }}>Open the range in the timeline</Link>
      <Link to={{ pane: "overview" }}>Sum it up</Link>
    </>
  );
}

export function Live(): VNode {
  const { paused, time, frames, pid } = place;
  const running = useFollowing(!paused && !time && !frames);
  const recording = useRecording();
  const range = useRange().span;
  const span = recentSpan();
  const overview = useView("overview", { ...recordedPart(span), process: pid });
  const samples = rowsOf<Sample>(overview.report, "samples");
  const process = recording.contexts.find((context) => String(context.pid) === pid)?.process;

  const tools = (
    <>
      <Choice name="seconds" label="Last" choices={LENGTHS} />
      <Switch name="paused" label="Pause" />
      {range ? <RangeLinks range={range} /> : <span class="muted">Drag to open a range</span>}
    </>
  );
  return (
    <Pane title="Live" tools={running && tools}>
      {running ? (
        <>
          <Cards facts={latestFacts(samples)} />
          <RunPlots samples={samples} span={span} shaded={range} />
          <Counters span={span} shaded={range} process={process} />
          <Columns>
            <Orders recording={recording} pid={pid} />
            <Contexts recording={recording} />
          </Columns>
        </>
      ) : (
        <Empty
          cause="The recording has ended."
          cure={`Open its trace with: strobo view ${traceFacts()?.name}`}
        />
      )}
    </Pane>
  );
}
