// The chosen counters under the timeline, each with its mean over the chosen range.

import type { VNode } from "preact";
import type { Aggregate, Counter, Series, Step } from "../../data/counters";
import { formatDuration, formatQuantity } from "../../data/format";
import { rowsOf } from "../../data/report";
import { traceHas } from "../../data/trace";
import { useView } from "../../data/useView";
import type { Fact } from "../../parts/layout/Figures";
import type { Words } from "../../parts/layout/Tooltip";
import { Strip, useWindowView } from "../../parts/timeline/Strip";
import { paintSteps, stepAt } from "../../parts/timeline/steps";
import type { Axis } from "../../parts/timeline/useGestures";
import { rangeOptions } from "../../state/selection";
import { colourOfValue } from "../../state/theme";
import { isSame, namesOf, show, shownNames } from "./shown";

function describeStep({ name, unit, of }: Series, step: Step | undefined): Words | undefined {
  if (!step) {
    return undefined;
  }
  const values: Fact[] =
    step.samples > 1
      ? [
          ["Mean", formatQuantity(step.mean, unit)],
          ["Least", formatQuantity(step.min, unit)],
          ["Most", formatQuantity(step.max, unit)],
        ]
      : [["Value", formatQuantity(step.mean, unit)]];
  return {
    title: name,
    facts: [...values, ["Over", formatDuration(step.duration_ns)], ["Of", of]],
  };
}

interface StripProps {
  axis: Axis;
  title: string;
  series: Series;
  steps: Step[];
  inRange: Aggregate | undefined;
}

function CounterStrip({ axis, title, series, steps, inRange }: StripProps): VNode {
  const { name, unit } = series;
  const ceiling = Math.max(series.max ?? 0, unit === "%" ? 100 : 0);
  const colour = colourOfValue(name);
  return (
    <Strip
      axis={axis}
      name={title}
      title={title}
      remark={inRange ? `mean ${inRange.mean_text}` : `to ${formatQuantity(ceiling, unit)}`}
      paint={(canvas) =>
        paintSteps(canvas, { rows: steps, value: (step) => step.mean, ceiling, colour })
      }
      describe={({ time }) => describeStep(series, stepAt(steps, time))}
    />
  );
}

/** Several GPUs or processes have a counter of the same name. */
function titleOf(series: Series, all: Series[]): string {
  const namesakes = all.filter(({ name }) => name === series.name);
  return namesakes.length > 1 ? `${series.name} (${namesakes.indexOf(series) + 1})` : series.name;
}

function Chooser({ available, shown }: { available: string[]; shown: string[] }): VNode {
  return (
    <section class="strip" aria-label="Counters">
      <header>
        <select
          aria-label="Add a counter"
          value=""
          onChange={(event) => show([...shown, event.currentTarget.value])}
        >
          <option value="">Add a counter</option>
          {available
            .filter((name) => !shown.includes(name))
            .map((name) => (
              <option key={name} value={name}>
                {name}
              </option>
            ))}
        </select>
        {shown.map((name) => (
          <button
            key={name}
            type="button"
            class="quiet"
            aria-label={`Hide ${name}`}
            onClick={() => show(shown.filter((each) => each !== name))}
          >
            {name} ×
          </button>
        ))}
      </header>
    </section>
  );
}

export function CounterStrips({ axis }: { axis: Axis }): VNode | null {
  const all = useView(traceHas("counter") ? "counters" : undefined);
  const available = namesOf(rowsOf<Counter>(all.report, "counters"));
  const shown = shownNames(available);
  const counter = shown.join();

  const { report } = useWindowView(counter ? "counter_series" : undefined, axis.span, { counter });
  const range = useView(counter && axis.shaded ? "counters" : undefined, {
    ...rangeOptions(),
    counter,
  });
  const steps = rowsOf<Step>(report, "steps");
  const listed = rowsOf<Series>(report, "series");

  return available.length ? (
    <>
      <Chooser available={available} shown={shown} />
      {shown
        .flatMap((name) => listed.filter((series) => series.name === name))
        .map((series) => (
          <CounterStrip
            key={series.series}
            axis={axis}
            title={titleOf(series, listed)}
            series={series}
            steps={steps.filter((step) => step.series === series.series)}
            inRange={rowsOf<Aggregate>(range.report, "counters").find((row) => isSame(row, series))}
          />
        ))}
    </>
  ) : null;
}
