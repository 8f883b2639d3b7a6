// Which state changed between draws, and which was set to what it already was.

import type { VNode } from "preact";
import { tableOf } from "../../data/report";
import { useView } from "../../data/useView";
import { Answered, Pane } from "../../parts/layout/Pane";
import { TableSection } from "../../parts/table/TableSection";
import { rangeOptions } from "../../state/selection";

const MOST_PLACES = 2000;

const NO_DRAWS = {
  table: "states",
  cause: "No draw in this range has its state recorded.",
  cure: "Record with: strobo record --detail draws --frames 100-110 -- PROGRAM",
};

export function StateChanges(): VNode {
  const answer = useView("state", { ...rangeOptions(), limit: MOST_PLACES });
  return (
    <Pane title="State changes">
      <Answered answer={answer} unless={NO_DRAWS}>
        {(report) => (
          <>
            <TableSection table={tableOf(report, "totals")} />
            <TableSection table={tableOf(report, "states")} />
            <TableSection table={tableOf(report, "places")} height="fill" />
          </>
        )}
      </Answered>
    </Pane>
  );
}
