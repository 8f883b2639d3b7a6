// The whole run in a strip, with the part that the timeline shows.

import type { VNode } from "preact";
import { formatDuration, formatShare } from "../../data/format";
import { wholeRun } from "../../data/trace";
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

export function Navigator({ samples, shown }: { samples: Sample[]; shown?: Span }): VNode {
  const hasFrames = samples.some((sample) => sample.first_frame !== null);
  const measure = hasFrames ? "max_ns" : "gpu_busy_share";

  function show(span: Span): void {
    go({ zoom: writeSpan(confined(span, wholeRun())) });
  }

  return (
    <Plot
      label="The whole run"
      height={52}
      span={wholeRun()}
      times={timesOf(samples)}
      series={[{ colour: "hue-0", fill: "tint", values: valuesOf(samples, measure) }]}
      ceiling={ceilingOf(samples, measure)}
      format={hasFrames ? formatDuration : formatShare}
      shaded={shown}
      describe={(index) => describeSample(samples[index])}
      onDrag={show}
      onClick={(time) => shown && show(shifted(shown, time - (shown.start + shown.end) / 2))}
    />
  );
}
