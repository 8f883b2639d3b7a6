// The `zoom` that takes the timeline to a place.

import { wholeRun } from "../../data/trace";
import { confined, type Span, scaled, writeSpan } from "../../state/span";

/** Where a span is seen whole, with a margin. */
export function framing(span: Span, factor = 1.1): string {
  return writeSpan(confined(scaled(span, factor), wholeRun()));
}
