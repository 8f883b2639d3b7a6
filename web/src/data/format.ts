// Quantities as people read them.

import { place } from "../state/place";
import type { Cell, Unit } from "./report";

const TIME_UNITS = [
  { key: "s", symbol: "s", size: 1e9 },
  { key: "ms", symbol: "ms", size: 1e6 },
  { key: "us", symbol: "µs", size: 1e3 },
  { key: "ns", symbol: "ns", size: 1 },
] as const;

const BYTE_UNITS = ["B", "KiB", "MiB", "GiB", "TiB", "PiB"];

// Intl's formats take longer to load than the rest of the page.
function fixed(value: number, digits: number): string {
  const plain = value.toFixed(digits);
  return Math.abs(value) < 999
    ? plain
    : plain.replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
}

function threeDigits(value: number): string {
  const size = Math.abs(value);
  return fixed(value, size >= 99.95 ? 0 : size >= 9.995 ? 1 : 2);
}

function chosenUnit(): (typeof TIME_UNITS)[number] | undefined {
  return TIME_UNITS.find((unit) => unit.key === place.units);
}

function fittingUnit(ns: number): (typeof TIME_UNITS)[number] {
  return TIME_UNITS.find((unit) => Math.abs(ns) >= unit.size) ?? TIME_UNITS[3];
}

export function formatDuration(ns: number): string {
  const chosen = chosenUnit();
  const { size, symbol } = chosen ?? fittingUnit(ns);
  const value = ns / size;
  return `${size === 1 ? fixed(value, 0) : chosen ? fixed(value, 3) : threeDigits(value)} ${symbol}`;
}

/** A moment of the run. It needs more digits than a duration, to differ from its neighbours. */
export function formatTime(ns: number): string {
  const { size, symbol } = chosenUnit() ?? TIME_UNITS[1];
  return `${fixed(ns / size, size === 1 ? 0 : 3)} ${symbol}`;
}

/** A mark on an axis, with just the digits that tell it from the one `stepNs` away. */
export function formatTick(ns: number, stepNs: number, largestNs: number): string {
  const { size, symbol } = chosenUnit() ?? fittingUnit(largestNs);
  const digits = Math.max(0, Math.ceil(Math.log10(size / stepNs) - 1e-9));
  return `${fixed(ns / size, Math.min(digits, 9))} ${symbol}`;
}

export function formatBytes(bytes: number): string {
  const power = Math.floor(Math.log2(Math.max(Math.abs(bytes), 1)) / 10);
  const step = Math.min(power, BYTE_UNITS.length - 1);
  return `${step ? threeDigits(bytes / 1024 ** step) : fixed(bytes, 0)} ${BYTE_UNITS[step]}`;
}

export function formatCount(count: number): string {
  return fixed(count, 0);
}

export function formatShare(share: number): string {
  return `${fixed(share * 100, 1)}%`;
}

/** For a share among thousands, which one decimal would round to nothing. */
export function formatSmallShare(share: number): string {
  return share > 0 && share < 0.01 ? `${(share * 100).toFixed(4)}%` : formatShare(share);
}

const FORMATTERS: Partial<Record<Unit, (value: number) => string>> = {
  count: formatCount,
  time: formatTime,
  duration: formatDuration,
  bytes: formatBytes,
  share: formatShare,
  real: (value) => fixed(value, Math.abs(value) < 1 && value !== 0 ? 2 : 1),
};

/** What is missing is empty, never zero. */
export function formatCell(cell: Cell | undefined, unit: Unit): string {
  if (typeof cell === "number") {
    return FORMATTERS[unit]?.(cell) ?? String(cell);
  }
  return cell === true ? "yes" : cell || "";
}

/** Growth gets a plus sign. */
export function formatChange(cell: Cell | undefined, unit: Unit): string {
  return `${Number(cell) > 0 ? "+" : ""}${formatCell(cell, unit)}`;
}

/** A counter's value, with its unit. */
export function formatQuantity(value: number, unit: string | null): string {
  if (unit?.startsWith("bytes")) {
    return formatBytes(value) + unit.slice("bytes".length);
  }
  const number = Math.abs(value) >= 1000 ? formatCount(value) : formatCell(value, "real");
  return unit && !/^[%/]/.test(unit) ? `${number} ${unit}` : number + (unit ?? "");
}

/** Names by id. One that is shared, as the heaps of two GPUs share theirs, is followed by the id. */
export function distinctNames(named: [id: unknown, name: string][]): Map<unknown, string> {
  const isShared = (name: string): boolean => named.filter(([, each]) => each === name).length > 1;
  return new Map(named.map(([id, name]) => [id, isShared(name) ? `${name} ${id}` : name]));
}

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
