// The rows of the `counters` and `counter_series` views.

import type { Timed } from "../state/span";

/** What tells one counter from another. */
export interface Counter {
  name: string;
  unit: string | null;
  process: number | null;
  device: number | null;
  of: string | null;
}

export interface Aggregate extends Counter {
  mean_text: string;
}

export interface Series extends Counter {
  series: number;
  max: number | null;
}

export interface Step extends Timed {
  series: number;
  mean: number;
  min: number;
  max: number;
  samples: number;
}
