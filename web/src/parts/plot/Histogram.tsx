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

const TALLEST = 80;
const MOST_LABELS = 12;

/** The buckets that hold any of the `listed` durations stand out. */
export function Histogram({ buckets, listed }: { buckets: Bucket[]; listed: Span }): VNode {
  const most = Math.max(1, ...buckets.map(({ count }) => count));
  const labelStep = Math.ceil(buckets.length / MOST_LABELS);
  return (
    <div class="histogram">
      {buckets.map(({ from_ns, to_ns, count }, index) => (
        <div
          key={from_ns}
          class={to_ns >= listed.start && from_ns <= listed.end ? "chosen" : ""}
          title={`${formatDuration(from_ns)} to ${formatDuration(to_ns)}`}
        >
          <div class="column">
            {count > 0 && formatCount(count)}
            <span style={{ height: count && Math.max((count / most) * TALLEST, 2) }} />
          </div>
          {index % labelStep === 0 && formatDuration(from_ns)}
        </div>
      ))}
    </div>
  );
}
