// Which stretch of the run the timeline shows.

import { useLayoutEffect } from "preact/hooks";
import { recordOf } from "../../data/report";
import { wholeRun } from "../../data/trace";
import type { Answer } from "../../data/useView";
import type { Sample } from "../../parts/plot/samples";
import { framing, surrounding } from "../../parts/timeline/framing";
import { adjust, place } from "../../state/place";
import { parseSpan, type Span, spanIn } from "../../state/span";

const FRAMES_AT_FIRST = 3;

function selectedSpan(links: Answer): Span | undefined {
  return ["event", "call", "zone"].map((key) => spanIn(recordOf(links.report, key))).find(Boolean);
}

/** A few frames of middling length, or all of a run that has few or none. */
function typicalSpan(samples: Sample[]): Span {
  const byLength = samples.toSorted((left, right) => (left.mean_ns ?? 0) - (right.mean_ns ?? 0));
  const middle = byLength[samples.length >> 1];
  return middle?.mean_ns && samples.length > FRAMES_AT_FIRST
    ? { start: middle.start_ns, end: middle.start_ns + FRAMES_AT_FIRST * middle.mean_ns }
    : wholeRun();
}

interface Hints {
  links: Answer;
  range: { span: Span | undefined; stretch: Answer };
  /** Undefined until they have come. */
  samples: Sample[] | undefined;
}

/** The address's `zoom`. Where it has none, it is given the selection, or else the range. */
export function useViewport({ links, range, samples }: Hints): Span | undefined {
  const zoom = parseSpan(place.zoom);
  const { event, call, zone, frames } = place;
  const waiting =
    !samples || ((event || call || zone) && !links.current) || (frames && !range.stretch.current);

  useLayoutEffect(() => {
    if (!zoom && !waiting) {
      const selected = selectedSpan(links);
      adjust({
        zoom: selected ? surrounding(selected) : framing(range.span ?? typicalSpan(samples)),
      });
    }
  });
  return zoom;
}
