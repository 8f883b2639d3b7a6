// How many durations fall in each bucket.

import "./histogram.css";
import type { VNode } from "preact";
import { formatCount, formatDuration } from "../../data/format";
import type { Span } from "../../state/span";

export interface Bucket {
  from_ns: number;
  to_ns: number;
  count: number;
}

/** One bucket as it is drawn. */
interface Column {
  from_ns: number;
  to_ns: number;
  bars: { kind: string; amount: number }[]; // side by side; `kind` is a class
  figure?: string | false; // above them
  facts?: string; // for its tooltip
}

const TALLEST = 80;

export function Bars({ columns, labels }: { columns: Column[]; labels: number }): VNode {
  const most = Math.max(...columns.flatMap(({ bars }) => bars.map(({ amount }) => amount)));
  const heightOf = (amount: number): number => amount && Math.max((amount / most) * TALLEST, 2);
  const labelStep = Math.ceil(columns.length / labels);
  return (
    <div class="histogram">
      {columns.map(({ from_ns, to_ns, bars, figure, facts }, index) => (
        <div
          key={from_ns}
          title={`${formatDuration(from_ns)} to ${formatDuration(to_ns)}${facts ? `: ${facts}` : ""}`}
        >
          <div class="column">
            {figure}
            <div>
              {bars.map(({ kind, amount }) => (
                <span key={kind} class={kind} style={{ height: heightOf(amount) }} />
              ))}
            </div>
          </div>
          {index % labelStep === 0 && formatDuration(from_ns)}
        </div>
      ))}
    </div>
  );
}

/** The buckets that hold any of the `listed` durations stand out. */
export function Histogram({ buckets, listed }: { buckets: Bucket[]; listed: Span }): VNode {
  const columns = buckets.map(({ from_ns, to_ns, count }) => {
    const isListed = to_ns >= listed.start && from_ns <= listed.end;
    const bars = [{ kind: isListed ? "chosen" : "other", amount: count }];
    return { from_ns, to_ns, bars, figure: count > 0 && formatCount(count) };
  });
  return <Bars columns={columns} labels={12} />;
}
