// How each pass varies from frame to frame, and what made a hitch differ from a typical frame.

import type { VNode } from "preact";
import { type Report, recordOf, type Table, tableOf } from "../../data/report";
import { traceHas } from "../../data/trace";
import { useView } from "../../data/useView";
import { Choice, type Choices } from "../../parts/layout/controls";
import { Answered, Empty, Pane } from "../../parts/layout/Pane";
import { Bar, type Custom } from "../../parts/table/fields";
import { TableSection } from "../../parts/table/TableSection";
import { place } from "../../state/place";
import { rangeOptions, showingFrame } from "../../state/selection";

const MOST_ROWS = 2000;

const KINDS: Choices = [
  ["", "Passes"],
  ["label", "Labels"],
  ["dispatch", "Dispatches"],
  ["copy", "Copies"],
];

const NO_FRAMES = {
  cause: "This run has no frames.",
  cure: 'A program marks them by presenting, or with a label called "frame"; --frame-label names another.',
};

function spreadColumn({ rows }: Table): Custom {
  const longest = Math.max(1, ...rows.map((row) => Number(row.p90_ns)));
  return {
    title: "p10 to p90",
    width: 150,
    render: (row) => (
      <Bar from={Number(row.p10_ns) / longest} to={Number(row.p90_ns) / longest} colour="hue-0" />
    ),
  };
}

function Hitches({ report }: { report: Report }): VNode {
  const compared = recordOf(report, "compared")?.frame_number;
  return (
    <>
      <TableSection
        table={tableOf(report, "hitches")}
        height={6}
        isChosen={(row) => row.frame_number === compared}
        choosing={(row) => ({ hitch: Number(row.frame_number) })}
        opening={(row) => showingFrame(Number(row.frame_number))}
      />
      <TableSection table={tableOf(report, "compared")} />
      <TableSection table={tableOf(report, "differences")} />
    </>
  );
}

function Variation(): VNode {
  const { kind, hitch } = place;
  const spread = useView("spread", { ...rangeOptions(), kind, limit: MOST_ROWS });
  const hitches = useView("hitches", { ...rangeOptions(), hitch, limit: MOST_ROWS });
  const table = tableOf(spread.report, "spread");
  return (
    <>
      <Answered answer={spread}>
        {() => <TableSection table={table} customs={{ range: spreadColumn(table) }} />}
      </Answered>
      <Answered answer={hitches}>{(report) => <Hitches report={report} />}</Answered>
    </>
  );
}

export function Frames(): VNode {
  return (
    <Pane title="Across frames" tools={<Choice name="kind" label="Spread of" choices={KINDS} />}>
      {traceHas("frame") ? <Variation /> : <Empty {...NO_FRAMES} />}
    </Pane>
  );
}
