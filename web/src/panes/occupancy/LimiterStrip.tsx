// Under the timeline: the theoretical occupancy of what runs, in the colour of what limits it.

import type { VNode } from "preact";
import { formatShare } from "../../data/format";
import { rowsOf } from "../../data/report";
import { traceHas } from "../../data/trace";
import { Legend } from "../../parts/layout/Figures";
import type { Words } from "../../parts/layout/Tooltip";
import type { TimeCanvas } from "../../parts/timeline/backdrop";
import { type Spot, Strip, useWindowView } from "../../parts/timeline/Strip";
import { stepAt } from "../../parts/timeline/steps";
import type { Axis } from "../../parts/timeline/useGestures";
import type { Timed } from "../../state/span";
import { colourOfSeries } from "./colours";
import { fillColumn } from "./paint";

type Step = Timed & { occupancy: number; limit: string };

export function LimiterStrip({ axis }: { axis: Axis }): VNode | null {
  const { report } = useWindowView(traceHas("compute_unit") ? "limiters" : undefined, axis.span);
  const steps = rowsOf<Step>(report, "limiters");
  const limits = [...new Set(steps.map(({ limit }) => limit))].sort();

  function paint(canvas: TimeCanvas): void {
    for (const step of steps) {
      const height = Math.max(step.occupancy * canvas.height, 1);
      canvas.context.fillStyle = canvas.palette(colourOfSeries(step.limit));
      fillColumn(canvas, step, canvas.height - height, height);
    }
  }

  function describe({ time }: Spot): Words | undefined {
    const step = stepAt(steps, time);
    return (
      step && {
        title: "Theoretical occupancy",
        facts: [
          ["Occupancy", formatShare(step.occupancy)],
          ["Limited by", step.limit],
        ],
      }
    );
  }

  const legend = (
    <>
      <span class="muted">Limited by</span>
      <Legend entries={limits.map((limit) => [limit, colourOfSeries(limit)])} />
    </>
  );
  return steps.length ? (
    <Strip
      axis={axis}
      name="limiters"
      title="Occupancy"
      remark="theoretical, to 100%"
      tools={legend}
      paint={paint}
      describe={describe}
    />
  ) : null;
}
