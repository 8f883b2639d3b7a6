// What lies along the timeline's axis: the lanes, the strips and the list of the events in view.

import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { type Report, recordOf, rowsOf } from "../../data/report";
import { wholeRun } from "../../data/trace";
import { useSettled } from "../../data/useView";
import { Failed } from "../../parts/layout/Pane";
import type { Connector, Picture, Vsync } from "../../parts/timeline/draw";
import { framing } from "../../parts/timeline/framing";
import { type Piece, type Track, trackKindOf } from "../../parts/timeline/layout";
import { useWindowView } from "../../parts/timeline/Strip";
import { Timeline } from "../../parts/timeline/Timeline";
import type { Axis } from "../../parts/timeline/useGestures";
import { adjust, go, place } from "../../state/place";
import {
  choosingTime,
  isSelected,
  type Subject,
  selectedSubject,
  selecting,
} from "../../state/selection";
import { confined, type Span, spanOf, type Timed, writeSpan } from "../../state/span";
import { type Colour, colourOfKind, colourOfValue } from "../../state/theme";
import { EventList } from "./EventList";
import { STRIPS } from "./strips";
import { useVsyncs } from "./useVsyncs";

const NAMED_BANDS = ["labels", "passes", "zones"];

function subjectOf(piece: Piece | undefined): Subject | undefined {
  if (!piece?.id || piece.band === "frames") {
    return undefined;
  }
  const onThread = piece.band === "zones" ? "zone" : "call";
  return { kind: trackKindOf(piece.band) === "thread" ? onThread : "event", id: String(piece.id) };
}

function colourByKind({ kind }: Piece): Colour {
  return colourOfKind(kind);
}

function colourByName(piece: Piece): Colour {
  return NAMED_BANDS.includes(piece.band) ? colourOfValue(piece.name) : colourByKind(piece);
}

function connectorsOf(links: Report | undefined): Connector[] {
  type Linked = Timed & { track: number | null; band: string; delay_ns: number | null };
  const call = recordOf<Linked>(links, "call");
  return rowsOf<Linked>(links, "work").flatMap(({ track, band, start_ns, delay_ns }) =>
    call && delay_ns !== null
      ? [
          {
            from: { track: call.track, time: call.start_ns },
            to: { track, band, time: start_ns },
            delay_ns,
          },
        ]
      : [],
  );
}

function axisOf(span: Span, shaded: Span | undefined): Axis {
  return {
    span,
    shaded,
    onMove: (moved) => adjust({ zoom: writeSpan(confined(moved, wholeRun())) }),
    onRange: (range) => go(choosingTime(range)),
  };
}

interface LanesProps {
  axis: Axis;
  report?: Report;
  links?: Report;
  vsyncs: Vsync[];
}

function Lanes({ axis, report, links, vsyncs }: LanesProps): VNode {
  const connectors = connectorsOf(links);
  const marked = rowsOf<{ id: number }>(links, connectors.length ? "call" : "calls");
  const selectedId = Number(selectedSubject()?.id);
  const picture: Picture = {
    pieces: rowsOf<Piece>(report, "pieces"),
    vsyncs,
    connectors,
    colourOf: place.colour ? colourByKind : colourByName,
    isSelected: (piece) => piece.id === selectedId && isSelected(subjectOf(piece)),
    markedCalls: new Set(marked.map(({ id }) => id)),
  };
  return (
    <Timeline
      axis={axis}
      tracks={rowsOf<Track>(report, "tracks")}
      picture={picture}
      onChoose={(piece) => go(selecting(subjectOf(piece)))}
      onOpen={(piece) => go({ zoom: framing(spanOf(piece)) })}
    />
  );
}

interface TracksProps {
  span: Span;
  /** The `links` view of the selected event or call, or the `zone` view of the selected zone. */
  links?: Report;
  shaded?: Span;
}

export function Tracks({ span, links, shaded }: TracksProps): VNode {
  const { surface } = place;
  const { report, failure } = useWindowView("timeline", span, { surface });
  const time = useSettled(report && writeSpan(span));
  const { vsyncs, title } = useVsyncs(time);

  // One move brings several answers, and each of them renders only what shows it.
  const axis = useMemo(() => axisOf(span, shaded), [span, shaded]);
  const lanes = useMemo(
    () => <Lanes axis={axis} report={report} links={links} vsyncs={vsyncs} />,
    [axis, report, links, vsyncs],
  );
  const strips = useMemo(
    () => STRIPS.map((Strips, index) => <Strips key={index} axis={axis} />),
    [axis],
  );
  const list = useMemo(() => <EventList time={time} vsyncTitle={title} />, [time, title]);

  return failure ? (
    <Failed failure={failure} />
  ) : (
    <>
      {lanes}
      <div class="strips">{strips}</div>
      {list}
    </>
  );
}
