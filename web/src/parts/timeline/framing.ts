// The `zoom` that takes the timeline to a place.

import { wholeRun } from "../../data/trace";
import { confined, type Span, scaled, writeSpan } from "../../state/span";

function widened(span: Span, factor: number): string {
  return writeSpan(confined(scaled(span, factor), wholeRun()));
}

/** Where a span is seen whole, with a margin. */
export function framing(span: Span): string {
  return widened(span, 1.1);
}

/** Where a span is seen with as much again before and after it. */
export function surrounding(span: Span): string {
  return widened(span, 3);
}
