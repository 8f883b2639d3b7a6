// The whole run in a strip, with the part that the timeline shows.

import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { formatDuration, formatShare } from "../../data/format";
import { wholeRun } from "../../data/trace";
import type { Chart } from "../../parts/plot/chart";
import { Plot } from "../../parts/plot/Plot";
import {
  ceilingOf,
  describeSample,
  type Sample,
  timesOf,
  valuesOf,
} from "../../parts/plot/samples";
import { go } from "../../state/place";
import { confined, type Span, shifted, writeSpan } from "../../state/span";

function chartOf(samples: Sample[]): Omit<Chart, "span"> {
  const hasFrames = samples.some((sample) => sample.first_frame !== null);
  const measure = hasFrames ? "max_ns" : "gpu_busy_share";
  return {
    times: timesOf(samples),
    series: [{ colour: "hue-0", fill: "tint", values: valuesOf(samples, measure) }],
    ceiling: ceilingOf(samples, measure),
    format: hasFrames ? formatDuration : formatShare,
  };
}

export function Navigator({ samples, shown }: { samples: Sample[]; shown?: Span }): VNode {
  const chart = useMemo(() => chartOf(samples), [samples]);

  function show(span: Span): void {
    go({ zoom: writeSpan(confined(span, wholeRun())) });
  }

  return (
    <Plot
      {...chart}
      label="The whole run"
      height={52}
      span={wholeRun()}
      shaded={shown}
      describe={(index) => describeSample(samples[index])}
      onDrag={show}
      onClick={(time) => shown && show(shifted(shown, time - (shown.start + shown.end) / 2))}
    />
  );
}
