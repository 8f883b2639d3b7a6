// How busy the GPU was in each frame in view, or in each stretch of a run without frames.

import type { VNode } from "preact";
import { rowsOf } from "../../data/report";
import { describeSample, type Sample } from "../../parts/plot/samples";
import { Strip, useWindowView } from "../../parts/timeline/Strip";
import { paintSteps, stepAt } from "../../parts/timeline/steps";
import type { Axis } from "../../parts/timeline/useGestures";
import { place } from "../../state/place";

export function BusyStrip({ axis }: { axis: Axis }): VNode | null {
  const { report } = useWindowView("overview", axis.span, { surface: place.surface, quick: true });
  const rows = rowsOf<Sample>(report, "samples");
  const value = (sample: Sample): number | null => sample.gpu_busy_share;

  return rows.some((row) => value(row) !== null) ? (
    <Strip
      axis={axis}
      name="busy"
      title="GPU busy"
      remark="to 100%"
      paint={(canvas) => paintSteps(canvas, { rows, value, ceiling: 1, colour: "hue-1" })}
      describe={({ time }) => describeSample(stepAt(rows, time))}
    />
  ) : null;
}
