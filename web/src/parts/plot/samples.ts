// The rows of the `overview` view, as the plots of frames take them.

import { formatCell } from "../../data/format";
import type { Timed } from "../../state/span";
import type { Words } from "../layout/Tooltip";

export interface Sample extends Timed {
  first_frame: number | null;
  last_frame: number | null;
  fps: number | null;
  mean_ns: number | null;
  max_ns: number | null;
  worst_frame: number | null;
  gpu_ns: number | null;
  gpu_busy_share: number | null;
  startup: boolean;
  /** Deep capture slowed its worst frame down. */
  disturbed: boolean;
}

type Measure = "fps" | "max_ns" | "gpu_ns" | "gpu_busy_share";

const HEADROOM = 1.15;

/** One more than there are samples, for the end of the last step. */
export function timesOf(samples: Sample[]): number[] {
  const ends = samples.slice(-1).map((last) => last.start_ns + last.duration_ns);
  return [...samples.map((sample) => sample.start_ns), ...ends];
}

export function valuesOf(samples: Sample[], measure: Measure): (number | null)[] {
  return [...samples, ...samples.slice(-1)].map((sample) => sample[measure]);
}

/** The start-up and a deep capture would flatten all other frames, so they may leave the scale. */
export function ceilingOf(samples: Sample[], measure: Measure): number {
  const later = samples.filter((sample) => !sample.startup);
  const steady = later.filter((sample) => !sample.disturbed);
  const scaled = [steady, later].find((some) => some.length) ?? samples;
  return HEADROOM * Math.max(0, ...scaled.map((sample) => sample[measure] ?? 0));
}

export function framesTitle({ first_frame: first, last_frame: last }: Sample): string | undefined {
  if (first === null) {
    return undefined;
  }
  return first === last ? `Frame ${first}` : `Frames ${first}–${last}`;
}

export function describeSample(sample: Sample | undefined): Words | undefined {
  return (
    sample && {
      title: framesTitle(sample) ?? formatCell(sample.start_ns, "time"),
      facts: [
        [
          sample.first_frame === sample.last_frame ? "Frame time" : "Worst frame",
          formatCell(sample.max_ns, "duration"),
        ],
        ["GPU time", formatCell(sample.gpu_ns, "duration")],
        ["FPS", formatCell(sample.fps, "real")],
        ["GPU busy", formatCell(sample.gpu_busy_share, "share")],
        ["Slowed by", sample.disturbed ? "deep capture" : null],
      ],
    }
  );
}
