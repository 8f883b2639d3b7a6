// GPU time by pipeline, and what compiling them cost.

import type { VNode } from "preact";
import { tableOf } from "../../data/report";
import { useView } from "../../data/useView";
import { Answered, Pane } from "../../parts/layout/Pane";
import { TableSection } from "../../parts/table/TableSection";
import { byId, rangeOptions } from "../../state/selection";

const MOST_ROWS = 5000;

const NO_PIPELINES = {
  table: "pipelines",
  cause: "No GPU time in this range belongs to one pipeline.",
  cure: "To time each draw, record with: strobo record --detail draws -- PROGRAM",
};

export function Pipelines(): VNode {
  const options = { ...rangeOptions(), limit: MOST_ROWS };
  const costs = useView("pipelines", options);
  const compiles = useView("compiles", options);
  return (
    <Pane title="Pipelines">
      <Answered answer={costs} unless={NO_PIPELINES}>
        {(report) => (
          <TableSection
            table={tableOf(report, "pipelines")}
            height="fill"
            subject={byId("pipeline")}
          />
        )}
      </Answered>
      {tableOf(compiles.report, "compiles").rows.length > 0 && (
        <>
          <TableSection title="Compiling" table={tableOf(compiles.report, "totals")} />
          <TableSection table={tableOf(compiles.report, "compiles")} height={8} />
        </>
      )}
    </Pane>
  );
}
