// The events that took longest, and how all durations are distributed.

import type { VNode } from "preact";
import { type Report, rowsOf, tableOf } from "../../data/report";
import { useView } from "../../data/useView";
import { Choice, type Choices, Search } from "../../parts/layout/controls";
import { Answered, Pane, Section } from "../../parts/layout/Pane";
import { type Bucket, Histogram } from "../../parts/plot/Histogram";
import { TableSection } from "../../parts/table/TableSection";
import { go, place } from "../../state/place";
import { byId, rangeOptions } from "../../state/selection";

const MOST_EVENTS = 2000;

const KINDS: Choices = [
  ["", "All work"],
  ["pass", "Passes"],
  ["draw", "Draws"],
  ["dispatch", "Dispatches"],
  ["copy", "Copies"],
  ["barrier", "Barriers"],
  ["label", "Labels"],
  ["submit", "Submits"],
];

const PERCENTILES: Choices = [
  ["", "All"],
  ...["99-100", "95-100", "90-100", "75-100", "25-75", "0-50"].map((each) => [each, each] as const),
];

const NO_EVENTS = {
  table: "histogram",
  cause: "No timed events match.",
  cure: "Widen the range or the search. Single draws are timed with: strobo record --detail draws",
};

function Ranking({ report }: { report: Report }): VNode {
  const durations = rowsOf<{ duration_ns: number }>(report, "events").map((row) => row.duration_ns);
  const listed = { start: Math.min(...durations), end: Math.max(...durations) };
  return (
    <>
      <TableSection table={tableOf(report, "distribution")} />
      <Section title="Events by duration" remark="those listed below are in colour">
        <Histogram buckets={rowsOf<Bucket>(report, "histogram")} listed={listed} />
      </Section>
      <TableSection
        title="Events"
        table={tableOf(report, "events")}
        height="fill"
        subject={byId("event")}
      />
    </>
  );
}

export function Expensive(): VNode {
  const { kind, percentile, search, using } = place;
  const filters = { kind, percentile, search, pipeline: using };
  const answer = useView("expensive", { ...rangeOptions(), ...filters, limit: MOST_EVENTS });
  const tools = (
    <>
      {using && (
        <button type="button" onClick={() => go({ using: undefined })}>
          Pipeline {using} ×
        </button>
      )}
      <Choice name="kind" label="Kind" choices={KINDS} />
      <Choice name="percentile" label="Percentiles" choices={PERCENTILES} />
      <Search />
    </>
  );
  return (
    <Pane title="Most expensive events" tools={tools}>
      <Answered answer={answer} unless={NO_EVENTS}>
        {(report) => <Ranking report={report} />}
      </Answered>
    </Pane>
  );
}
