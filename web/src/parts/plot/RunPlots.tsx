// Frame time, FPS and GPU utilisation on one time axis.

import type { VNode } from "preact";
import { formatCount, formatDuration } from "../../data/format";
import { go } from "../../state/place";
import { choosingFrames, choosingTime } from "../../state/selection";
import type { Span } from "../../state/span";
import { Legend } from "../layout/Figures";
import { Section } from "../layout/Pane";
import type { Line } from "./chart";
import { Plot } from "./Plot";
import { ceilingOf, describeSample, type Sample, timesOf, valuesOf } from "./samples";
import { zoomPlots } from "./window";

interface Props {
  samples: Sample[];
  span: Span;
  shaded: Span | undefined;
}

const RATES: Line[] = [
  { at: 60, label: "60 FPS", colour: "good" },
  { at: 30, label: "30 FPS", colour: "warning" },
];

const FRAME_TIMES = RATES.map((rate) => ({ ...rate, at: 1e9 / rate.at }));

const LEGEND = (
  <Legend
    entries={[
      ["Frame", "accent"],
      ["GPU", "hue-1"],
    ]}
  />
);

export function RunPlots({ samples, span, shaded }: Props): VNode {
  const shared = {
    span,
    shaded,
    times: timesOf(samples),
    describe: (index: number) => describeSample(samples[index]),
    onDrag: (dragged: Span) => go(choosingTime(dragged)),
    onClick: (_: number, index: number) =>
      go(choosingFrames(samples[index]?.worst_frame ?? undefined)),
    onZoom: zoomPlots,
  };
  const hasFrames = samples.some((sample) => sample.first_frame !== null);

  return (
    <div>
      {hasFrames && (
        <>
          <Section title="Frame time" tools={LEGEND}>
            <Plot
              {...shared}
              label="Frame time plot"
              height={150}
              series={[
                { colour: "hue-1", fill: "tint", values: valuesOf(samples, "gpu_ns") },
                { colour: "accent", values: valuesOf(samples, "max_ns") },
              ]}
              ceiling={ceilingOf(samples, "max_ns")}
              format={formatDuration}
              guides={FRAME_TIMES}
            />
          </Section>
          <Section title="Frames per second">
            <Plot
              {...shared}
              label="FPS plot"
              height={76}
              series={[{ colour: "accent", values: valuesOf(samples, "fps") }]}
              ceiling={ceilingOf(samples, "fps")}
              format={formatCount}
              guides={RATES}
            />
          </Section>
        </>
      )}
      <Section title="GPU utilisation">
        <Plot
          {...shared}
          label="GPU utilisation plot"
          height={hasFrames ? 96 : 200}
          series={[{ colour: "hue-1", fill: "tint", values: valuesOf(samples, "gpu_busy_share") }]}
          ceiling={1}
          format={(share) => `${Math.round(share * 100)}%`}
          timeAxis
        />
      </Section>
    </div>
  );
}
