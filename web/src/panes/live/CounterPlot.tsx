// One counter over the stretch that is in view.

import type { ComponentChildren, VNode } from "preact";
import type { Series, Step } from "../../data/counters";
import { formatBytes, formatCell, formatQuantity, formatTime } from "../../data/format";
import { type Report, rowsOf } from "../../data/report";
import { Section } from "../../parts/layout/Pane";
import { BYTE_STEPS } from "../../parts/plot/chart";
import { Plot } from "../../parts/plot/Plot";
import { go } from "../../state/place";
import { choosingTime } from "../../state/selection";
import type { Span } from "../../state/span";

interface Props {
  title: string;
  counter: Series;
  /** The `counter_series` view. */
  report: Report | undefined;
  span: Span;
  shaded: Span | undefined;
  tools?: ComponentChildren;
}

const HEADROOM = 1.2;

export function CounterPlot({ title, counter, report, span, shaded, tools }: Props): VNode {
  const steps = rowsOf<Step>(report, "steps").filter(({ series }) => series === counter.series);
  const ends = steps
    .slice(-1)
    .map((last) => ({ ...last, start_ns: last.start_ns + last.duration_ns }));
  const points = [...steps, ...ends];
  const inBytes = counter.unit?.startsWith("bytes");
  const format = (value: number) => (inBytes ? formatBytes(value) : formatCell(value, "real"));
  const withUnit = ({ mean }: Step): string => formatQuantity(mean, counter.unit);

  return (
    <Section title={title} remark={ends.map(withUnit)[0]} tools={tools}>
      <Plot
        label={`${title} plot`}
        height={76}
        span={span}
        shaded={shaded}
        times={points.map((point) => point.start_ns)}
        series={[{ colour: "hue-2", fill: "tint", values: points.map((point) => point.mean) }]}
        ceiling={HEADROOM * (counter.max || 1)}
        format={format}
        steps={inBytes ? BYTE_STEPS : undefined}
        describe={(index) => {
          const point = points[index];
          return point && { title: formatTime(point.start_ns), facts: [[title, withUnit(point)]] };
        }}
        onDrag={(dragged) => go(choosingTime(dragged))}
      />
    </Section>
  );
}
