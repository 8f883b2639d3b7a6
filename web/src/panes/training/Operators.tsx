// GPU time by the operator that launched it, and the operators that wait.

import type { VNode } from "preact";
import { tableOf } from "../../data/report";
import { useView } from "../../data/useView";
import { Answered, Pane } from "../../parts/layout/Pane";
import { SurfaceChoice } from "../../parts/layout/SurfaceChoice";
import { TableSection } from "../../parts/table/TableSection";
import { rangeOptions } from "../../state/selection";

const MOST_ROWS = 1000;

export function Operators(): VNode {
  const answer = useView("operators", { ...rangeOptions(), limit: MOST_ROWS });
  return (
    <Pane title="Operators" tools={<SurfaceChoice />}>
      <Answered answer={answer}>
        {(report) => (
          <>
            <TableSection table={tableOf(report, "waits")} height={6} />
            <TableSection table={tableOf(report, "operators")} height="fill" />
          </>
        )}
      </Answered>
    </Pane>
  );
}
