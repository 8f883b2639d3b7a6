// Series of bytes over time, stacked.

import type { VNode } from "preact";
import { distinctNames, formatBytes, formatCell, formatTime } from "../../data/format";
import type { Row } from "../../data/report";
import { Legend } from "../../parts/layout/Figures";
import { Section } from "../../parts/layout/Pane";
import { BYTE_STEPS, type Series } from "../../parts/plot/chart";
import { Plot, type PlotProps } from "../../parts/plot/Plot";
import type { Colour } from "../../state/theme";

interface Props extends Pick<PlotProps, "span" | "markers" | "onClick" | "onDrag" | "onZoom"> {
  title: string;
  /** Series by series, each at the same times. */
  rows: Row[];
  /** The columns that tell the series apart, name them and hold their values. */
  keys: { series: string; name: string; bytes: string };
  colourOf: (name: string, index: number) => Colour;
}

interface Layer {
  name: string;
  colour: Colour;
  samples: Row[];
}

const HEADROOM = 1.2;

function layersOf({ rows, keys, colourOf }: Props): Layer[] {
  const filled = [...new Set(rows.map((row) => row[keys.series]))]
    .map((series) => rows.filter((row) => row[keys.series] === series))
    .filter((samples) => samples.some((sample) => sample[keys.bytes]));
  const idOf = (samples: Row[]): unknown => samples[0]?.[keys.series];
  const nameOf = (samples: Row[]): string => String(samples[0]?.[keys.name] ?? "other");
  const titles = distinctNames(filled.map((samples) => [idOf(samples), nameOf(samples)]));

  return filled.map((samples, index) => ({
    name: titles.get(idOf(samples)) ?? "",
    colour: colourOf(nameOf(samples), index),
    samples,
  }));
}

/** Each series lies on those before it. The topmost comes first, so that the others cover it. */
function stack(layers: Layer[], key: string): Series[] {
  let below: number[] = [];
  const series = layers.map(({ colour, samples }): Series => {
    below = samples.map((sample, index) => (below[index] ?? 0) + Number(sample[key]));
    return { colour, fill: "solid", values: below };
  });
  return series.reverse();
}

export function UsagePlot(props: Props): VNode | null {
  const { title, keys } = props;
  const layers = layersOf(props);
  const times = layers[0]?.samples.map((sample) => Number(sample.time_ns));
  if (!times) {
    return null;
  }

  const series = stack(layers, keys.bytes);
  const describe: PlotProps["describe"] = (index) => ({
    title: formatTime(times[index] ?? 0),
    facts: layers.map(({ name, samples }) => [
      name,
      formatCell(samples[index]?.[keys.bytes], "bytes"),
    ]),
  });
  return (
    <Section
      title={title}
      tools={<Legend entries={layers.map(({ name, colour }) => [name, colour])} />}
    >
      <Plot
        {...props}
        label={`${title} plot`}
        height={220}
        times={times}
        series={series}
        ceiling={HEADROOM * Math.max(...(series[0]?.values.map(Number) ?? []))}
        format={formatBytes}
        steps={BYTE_STEPS}
        describe={describe}
        timeAxis
      />
    </Section>
  );
}
