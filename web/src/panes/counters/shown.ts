// Which counters lie under the timeline.

import type { Counter } from "../../data/counters";
import { go, place } from "../../state/place";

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
  const chosen = place.counters?.split(",");
  const names = (chosen ?? TELLING).filter((name) => available.includes(name));
  return chosen ? names : names.slice(0, USUALLY_SHOWN);
}

export function show(names: string[]): void {
  go({ counters: names.join() || NONE });
}
