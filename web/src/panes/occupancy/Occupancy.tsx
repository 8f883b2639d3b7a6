// Occupancy shader by shader: what could be in flight, and the waves that were.

import type { VNode } from "preact";
import { type Report, type Row, recordOf, rowsOf, tableOf } from "../../data/report";
import { useView } from "../../data/useView";
import { Link } from "../../parts/layout/controls";
import { Cards, factsOf, Swatch } from "../../parts/layout/Figures";
import { Answered, Empty, Pane, Section } from "../../parts/layout/Pane";
import { type Bucket, Histogram } from "../../parts/plot/Histogram";
import { TableSection } from "../../parts/table/TableSection";
import { surrounding } from "../../parts/timeline/framing";
import { type Changes, place } from "../../state/place";
import { rangeOptions } from "../../state/selection";
import { spanOf, type Timed } from "../../state/span";
import { colourOfSeries } from "./colours";

const MOST_ROWS = 5000;
const ALL_DURATIONS = { start: 0, end: Number.POSITIVE_INFINITY };

const NO_OCCUPANCY = {
  cause: "Nothing in this range tells of occupancy.",
  cure: "Record with: strobo record --capture shaders -- PROGRAM",
};

const LIMIT_WITH_SWATCH = {
  limit: {
    render: ({ limit }: Row) => (
      <>
        <Swatch colour={colourOfSeries(String(limit).split(", ")[0] ?? "")} />
        {limit}
      </>
    ),
  },
};

function OneWave({ id }: { id: string }): VNode | null {
  const { report } = useView("wave", { id });
  const wave = recordOf<Timed>(report, "wave");
  return wave ? (
    <Section
      title="Its longest wave"
      tools={
        <Link to={{ pane: "timeline", each: "on", wave: id, zoom: surrounding(spanOf(wave)) }}>
          Show in timeline
        </Link>
      }
    >
      <Cards facts={factsOf(tableOf(report, "wave"))} />
    </Section>
  ) : null;
}

/** A click on a shader's row narrows the histogram to it. */
function Measured({ report }: { report: Report }): VNode {
  const { of, stage } = place;
  const isChosen = (row: Row): boolean => String(row.pipeline) === of && row.stage === stage;
  const chosen = rowsOf(report, "measured").find(isChosen);
  const narrow = useView(chosen && "occupancy", { ...rangeOptions(), id: of, stage });
  const choosing = (row: Row): Changes =>
    isChosen(row)
      ? { of: null, stage: null }
      : { of: String(row.pipeline), stage: String(row.stage) };

  return (
    <>
      <TableSection
        table={tableOf(report, "measured")}
        height={8}
        isChosen={isChosen}
        choosing={choosing}
      />
      <Section
        title="Wave durations"
        remark={chosen ? `${chosen.pipeline_name}, ${chosen.stage}` : "all shaders"}
      >
        <Histogram
          buckets={rowsOf<Bucket>(narrow.report ?? report, "histogram")}
          listed={ALL_DURATIONS}
        />
      </Section>
      {chosen && <OneWave id={String(chosen.wave)} />}
    </>
  );
}

function Contents({ report }: { report: Report }): VNode {
  const theory = tableOf(report, "theory");
  const hasWaves = rowsOf(report, "measured").length > 0;
  return (
    <>
      {hasWaves && <Measured report={report} />}
      {theory.rows.length > 0 && (
        <TableSection table={theory} height="fill" customs={LIMIT_WITH_SWATCH} />
      )}
      {!hasWaves && theory.rows.length === 0 && <Empty {...NO_OCCUPANCY} />}
    </>
  );
}

export function Occupancy(): VNode {
  const answer = useView("occupancy", { ...rangeOptions(), limit: MOST_ROWS });
  return (
    <Pane title="Occupancy">
      <Answered answer={answer}>{(report) => <Contents report={report} />}</Answered>
    </Pane>
  );
}
