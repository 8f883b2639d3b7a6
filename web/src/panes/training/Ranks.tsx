// The processes of a job side by side, and the one that the others wait for.

import "./ranks.css";
import { Fragment, type VNode } from "preact";
import { formatDuration } from "../../data/format";
import { type Report, rowsOf, tableOf } from "../../data/report";
import { useView } from "../../data/useView";
import { Legend } from "../../parts/layout/Figures";
import { Answered, Pane, Section } from "../../parts/layout/Pane";
import { TableSection } from "../../parts/table/TableSection";
import { rangeOptions } from "../../state/selection";
import type { Colour } from "../../state/theme";

interface Rank {
  process: number;
  name: string | null;
  step_ns: number;
  compute_ns: number;
  communication_ns: number;
  overlap_ns: number;
  neither_ns: number;
  straggler: boolean;
}

const PARTS: [title: string, colour: Colour, timeOf: (rank: Rank) => number][] = [
  ["Compute alone", "hue-0", (rank) => rank.compute_ns - rank.overlap_ns],
  ["Overlap", "hue-1", (rank) => rank.overlap_ns],
  ["Communication alone", "hue-2", (rank) => rank.communication_ns - rank.overlap_ns],
  ["Neither", "neutral", (rank) => rank.neither_ns],
];

const NO_RANKS = {
  table: "ranks",
  cause: "No process has GPU work.",
  cure: "Record a job with: strobo record -- torchrun ...",
};

const LEGEND = <Legend entries={PARTS.map(([title, colour]) => [title, colour])} />;

function Bars({ ranks }: { ranks: Rank[] }): VNode {
  const longest = Math.max(1, ...ranks.map((rank) => rank.step_ns));
  return (
    <div class="rank-bars">
      {ranks.map((rank) => (
        <Fragment key={rank.process}>
          <span class={rank.straggler ? "straggler" : ""}>{rank.name ?? rank.process}</span>
          <span class="rank-bar">
            {PARTS.map(([title, colour, timeOf]) => (
              <i
                key={title}
                title={`${title}: ${formatDuration(timeOf(rank))}`}
                style={{
                  width: `${(100 * timeOf(rank)) / longest}%`,
                  background: `var(--${colour})`,
                }}
              />
            ))}
          </span>
        </Fragment>
      ))}
    </div>
  );
}

function Contents({ report }: { report: Report }): VNode {
  return (
    <>
      <TableSection title="The others wait for" table={tableOf(report, "straggler")} />
      <Section title="Where the time goes" tools={LEGEND}>
        <Bars ranks={rowsOf<Rank>(report, "ranks")} />
      </Section>
      <TableSection table={tableOf(report, "ranks")} height={16} />
    </>
  );
}

export function Ranks(): VNode {
  const answer = useView("ranks", { ...rangeOptions(), surface: undefined });
  return (
    <Pane title="Ranks">
      <Answered answer={answer} unless={NO_RANKS}>
        {(report) => <Contents report={report} />}
      </Answered>
    </Pane>
  );
}
