// Why the GPU had nothing to do. A gap opens in the timeline.

import type { VNode } from "preact";
import { type Row, tableOf } from "../../data/report";
import { useView } from "../../data/useView";
import { Answered, Pane } from "../../parts/layout/Pane";
import { SurfaceChoice } from "../../parts/layout/SurfaceChoice";
import { TableSection } from "../../parts/table/TableSection";
import { framing } from "../../parts/timeline/framing";
import { go } from "../../state/place";
import { rangeOptions } from "../../state/selection";

const MOST_GAPS = 200;

const NO_WORK = {
  table: "idle",
  cause: "No GPU work was timed in this range.",
  cure: "strobo doctor tells what can be captured on this machine.",
};

function showGap({ start_ns: start, duration_ns: duration }: Row): void {
  if (typeof start === "number" && typeof duration === "number") {
    go({ pane: "timeline", zoom: framing({ start, end: start + duration }, 3) });
  }
}

export function Idle(): VNode {
  const answer = useView("idle", { ...rangeOptions(), limit: MOST_GAPS });
  return (
    <Pane title="Idle GPU" tools={<SurfaceChoice />}>
      <Answered answer={answer} unless={NO_WORK}>
        {(report) => (
          <>
            <TableSection title="In this range" table={tableOf(report, "idle")} />
            <TableSection table={tableOf(report, "causes")} onOpen={showGap} />
            <TableSection table={tableOf(report, "gaps")} onOpen={showGap} height="fill" />
          </>
        )}
      </Answered>
    </Pane>
  );
}
