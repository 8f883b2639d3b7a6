// The rows of the counter views, and which counters lie under the timeline.

import { formatBytes, formatCell, formatCount } from "../../data/format";
import { go, place } from "../../state/place";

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

/** Without a choice, the first few of these that the trace has are shown. */
const TELLING = ["sm_active", "dram_read", "gpu_load", "gpu_core_clock", "process_cpu"];
const USUALLY_SHOWN = 2;
const NONE = ",";

export function isSame(left: Counter, right: Counter): boolean {
  return (["name", "process", "device", "of"] as const).every((key) => left[key] === right[key]);
}

export function namesOf(counters: Counter[]): string[] {
  return [...new Set(counters.map(({ name }) => name))];
}

export function shownNames(available: string[]): string[] {
  const chosen = place.value.counters?.split(",");
  const names = (chosen ?? TELLING).filter((name) => available.includes(name));
  return chosen ? names : names.slice(0, USUALLY_SHOWN);
}

export function show(names: string[]): void {
  go({ counters: names.join() || NONE });
}

export function formatQuantity(value: number, unit: string | null): string {
  if (unit?.startsWith("bytes")) {
    return formatBytes(value) + unit.slice("bytes".length);
  }
  const number = Math.abs(value) >= 1000 ? formatCount(value) : formatCell(value, "real");
  return unit && !/^[%/]/.test(unit) ? `${number} ${unit}` : number + (unit ?? "");
}
