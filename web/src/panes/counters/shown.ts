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

/** A name may itself hold commas, so the list is searched rather than split. */
function namesIn(list: string, available: string[]): string[] {
  const placeOf = (name: string): number => `,${list},`.indexOf(`,${name},`);
  return available
    .filter((name) => placeOf(name) >= 0)
    .sort((left, right) => placeOf(left) - placeOf(right));
}

export function shownNames(available: string[]): string[] {
  return place.counters
    ? namesIn(place.counters, available)
    : TELLING.filter((name) => available.includes(name)).slice(0, USUALLY_SHOWN);
}

export function show(names: string[]): void {
  go({ counters: names.join() || NONE });
}
