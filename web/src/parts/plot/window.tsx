// The stretch of the run that a pane's plots show, which is `window` in the address.

import type { VNode } from "preact";
import { wholeRun } from "../../data/trace";
import { adjust, go, place } from "../../state/place";
import { confined, parseSpan, type Span, writeSpan } from "../../state/span";

/** Undefined while they show the whole run. */
export function plotWindow(): Span | undefined {
  return parseSpan(place.window);
}

export function zoomPlots(span: Span): void {
  adjust({ window: writeSpan(confined(span, wholeRun())) });
}

export function WholeRunButton(): VNode | null {
  return plotWindow() ? (
    <button type="button" onClick={() => go({ window: undefined })}>
      Whole run
    </button>
  ) : null;
}
