// Why the GPU had nothing to do. A gap opens in the timeline.

import type { VNode } from "preact";
import { type Row, tableOf } from "../../data/report";
import { useView } from "../../data/useView";
import { Answered, Pane } from "../../parts/layout/Pane";
import { SurfaceChoice } from "../../parts/layout/SurfaceChoice";
import { TableSection } from "../../parts/table/TableSection";
import { surrounding } from "../../parts/timeline/framing";
import type { Changes } from "../../state/place";
import { rangeOptions } from "../../state/selection";
import { spanIn } from "../../state/span";

const MOST_GAPS = 200;

const NO_WORK = {
  table: "idle",
  cause: "No GPU work was timed in this range.",
  cure: "strobo doctor tells what can be captured on this machine.",
};

function showingGap(gap: Row): Changes | undefined {
  const span = spanIn(gap);
  return span && { pane: "timeline", zoom: surrounding(span) };
}

export function Idle(): VNode {
  const answer = useView("idle", { ...rangeOptions(), limit: MOST_GAPS });
  return (
    <Pane title="Idle GPU" tools={<SurfaceChoice />}>
      <Answered answer={answer} unless={NO_WORK}>
        {(report) => (
          <>
            <TableSection title="In this range" table={tableOf(report, "idle")} />
            <TableSection table={tableOf(report, "causes")} opening={showingGap} />
            <TableSection table={tableOf(report, "gaps")} opening={showingGap} height="fill" />
          </>
        )}
      </Answered>
    </Pane>
  );
}
