// When each of the busiest threads ran, under the timeline.

import type { VNode } from "preact";
import { formatDuration, formatShare } from "../../data/format";
import { rowsOf } from "../../data/report";
import { traceHas } from "../../data/trace";
import { Strip, useWindowView } from "../../parts/timeline/Strip";
import { paintSteps, stepAt } from "../../parts/timeline/steps";
import type { Axis } from "../../parts/timeline/useGestures";
import type { Timed } from "../../state/span";

interface Thread {
  cpu_thread: number;
  name: string;
  running_ns: number;
}

interface Step extends Timed {
  cpu_thread: number;
  running_share: number;
  preempted_share: number;
}

const THREADS = 5;
const HEIGHT = 38;

function ThreadStrip(props: { axis: Axis; thread: Thread; rows: Step[] }): VNode {
  const { axis, thread, rows } = props;
  const running = (step: Step): number => step.running_share;
  const ready = (step: Step): number => step.running_share + step.preempted_share;
  return (
    <Strip
      axis={axis}
      name={`thread-${thread.cpu_thread}`}
      title={thread.name}
      remark={`ran ${formatDuration(thread.running_ns)}`}
      height={HEIGHT}
      paint={(canvas) => {
        paintSteps(canvas, { rows, value: ready, ceiling: 1, colour: "warning" });
        paintSteps(canvas, { rows, value: running, ceiling: 1, colour: "accent" });
      }}
      describe={({ time }) => {
        const step = stepAt(rows, time);
        return {
          title: thread.name,
          facts: [
            ["Running", formatShare(step?.running_share ?? 0)],
            ["Preempted", formatShare(step?.preempted_share ?? 0)],
          ],
        };
      }}
    />
  );
}

export function ThreadStrips({ axis }: { axis: Axis }): VNode {
  const view = traceHas("cpu_span") ? "thread_activity" : undefined;
  const { report } = useWindowView(view, axis.span, { limit: THREADS });
  const steps = rowsOf<Step>(report, "steps");
  const threads = rowsOf<Thread>(report, "threads").toSorted((a, b) => a.cpu_thread - b.cpu_thread);
  return (
    <>
      {threads.map((thread) => (
        <ThreadStrip
          key={thread.cpu_thread}
          axis={axis}
          thread={thread}
          rows={steps.filter((step) => step.cpu_thread === thread.cpu_thread)}
        />
      ))}
    </>
  );
}
