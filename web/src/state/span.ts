// A stretch of the run, in nanoseconds, and its form in the address.

import { clamp } from "../data/clamp";
import type { Row } from "../data/report";

export interface Span {
  start: number;
  end: number;
}

/** What has a start and a duration, as most rows do. */
export interface Timed {
  start_ns: number;
  duration_ns: number;
}

const SHORTEST_NS = 50;

export function spanOf(timed: Timed): Span {
  return { start: timed.start_ns, end: timed.start_ns + timed.duration_ns };
}

/** Undefined for a row that is not timed. */
export function spanIn(row: Row | undefined): Span | undefined {
  const { start_ns, duration_ns } = row ?? {};
  return typeof start_ns === "number" && typeof duration_ns === "number"
    ? spanOf({ start_ns, duration_ns })
    : undefined;
}

export function isDuring(time: number, timed: Timed): boolean {
  return timed.start_ns <= time && time < timed.start_ns + timed.duration_ns;
}

export function lengthOf(span: Span): number {
  return span.end - span.start;
}

export function parseSpan(text: string | undefined): Span | undefined {
  const [, start, end] = text?.match(/^(\d+)-(\d+)$/)?.map(Number) ?? [];
  return start !== undefined && end !== undefined && start < end ? { start, end } : undefined;
}

export function writeSpan(span: Span): string {
  const start = Math.max(0, Math.round(span.start));
  return `${start}-${Math.max(start + 1, Math.round(span.end))}`;
}

/** The `from` and `to` options of a view. */
export function windowOptions(span: Span): { from: string; to: string } {
  const [from, to] = writeSpan(span).split("-");
  return { from: `${from}ns`, to: `${to}ns` };
}

/** Keeps the moment `pivot` in place. A factor above 1 zooms out. */
export function scaled(span: Span, factor: number, pivot = (span.start + span.end) / 2): Span {
  const limited = Math.max(factor, SHORTEST_NS / Math.max(lengthOf(span), 1));
  const start = pivot - (pivot - span.start) * limited;
  return { start, end: start + Math.max(lengthOf(span), 1) * limited };
}

export function shifted(span: Span, ns: number): Span {
  return { start: span.start + ns, end: span.end + ns };
}

/** Moved, and if need be shortened, to lie within `limits`. */
export function confined(span: Span, limits: Span): Span {
  const length = Math.min(lengthOf(span), lengthOf(limits));
  const start = clamp(span.start, limits.start, limits.end - length);
  return { start, end: start + length };
}
