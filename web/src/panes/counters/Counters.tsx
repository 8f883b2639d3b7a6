// Each counter's aggregate over the chosen range, and one counter frame by frame.

import type { VNode } from "preact";
import { type Report, type Table, tableOf, withColumns } from "../../data/report";
import { traceHas } from "../../data/trace";
import { useView } from "../../data/useView";
import { Link } from "../../parts/layout/controls";
import { Answered, Pane } from "../../parts/layout/Pane";
import type { Custom } from "../../parts/table/fields";
import { TableSection } from "../../parts/table/TableSection";
import { place } from "../../state/place";
import { rangeOptions, showingFrame } from "../../state/selection";

const MOST_FRAMES = 2000;

const NO_COUNTERS = {
  table: "counters",
  cause: "No counter has a sample here.",
  cure: "strobo doctor lists the counters that this machine can give.",
};

const TITLES: Record<string, string> = { mean: "Mean", min: "Least", max: "Most", total: "Total" };

/** A value is shown with its unit, and sorted by its number. */
function quantitiesOf(
  table: Table,
  keys: string[],
): { table: Table; customs: Record<string, Custom> } {
  const chosen = withColumns(table, keys);
  const columns = chosen.columns.map((each) => ({
    ...each,
    title: TITLES[each.key] ?? each.title,
  }));
  const customs = keys
    .filter((key) => key in TITLES)
    .map((key): [string, Custom] => [key, { width: 130, render: (row) => row[`${key}_text`] }]);
  return { table: { ...chosen, columns }, customs: Object.fromEntries(customs) };
}

function InFrames({ counter }: { counter: string }): VNode {
  const options = { ...rangeOptions(), counter, "per-frame": true, limit: MOST_FRAMES };
  const { report } = useView("counters", options);
  return (
    <TableSection
      title={`${counter} in each frame`}
      {...quantitiesOf(tableOf(report, "frames"), ["frame_number", "of", "mean", "total"])}
      height="fill"
      opening={(row) => ({ ...showingFrame(Number(row.frame_number)), counters: counter })}
    />
  );
}

function Lists({ report }: { report: Report }): VNode {
  const { counter } = place;
  const columns = ["name", "of", ...Object.keys(TITLES), "samples"];
  return (
    <>
      <TableSection
        title="Counters"
        tools={counter && <Link to={{ pane: "timeline", counters: counter }}>On the timeline</Link>}
        {...quantitiesOf(tableOf(report, "counters"), columns)}
        height="fill"
        isChosen={(row) => row.name === counter}
        choosing={(row) => ({ counter: String(row.name) })}
      />
      {counter && traceHas("frame") && <InFrames counter={counter} />}
    </>
  );
}

export function Counters(): VNode {
  const answer = useView("counters", rangeOptions());
  return (
    <Pane title="Counters">
      <Answered answer={answer} unless={NO_COUNTERS}>
        {(report) => <Lists report={report} />}
      </Answered>
    </Pane>
  );
}
