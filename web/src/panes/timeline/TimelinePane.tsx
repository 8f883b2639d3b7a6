// CPU threads and GPU queues over time, above the list of the events in view.

import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { formatDuration } from "../../data/format";
import { type Report, recordOf, rowsOf } from "../../data/report";
import { traceHas, wholeRun } from "../../data/trace";
import { useRange } from "../../data/useRange";
import { useSettled, useView } from "../../data/useView";
import { useZone } from "../../parts/details/zones";
import { Choice, type Choices } from "../../parts/layout/controls";
import { Empty, Failed, Pane } from "../../parts/layout/Pane";
import { SurfaceChoice } from "../../parts/layout/SurfaceChoice";
import type { Sample } from "../../parts/plot/samples";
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
import { confined, lengthOf, type Span, spanOf, type Timed, writeSpan } from "../../state/span";
import { type Colour, colourOfKind, colourOfValue } from "../../state/theme";
import { EventList } from "./EventList";
import { Navigator } from "./Navigator";
import { STRIPS } from "./strips";
import { useViewport } from "./useViewport";
import { useVsyncs } from "./useVsyncs";

const NAVIGATOR_SAMPLES = 600;

const NAMED_BANDS = ["labels", "passes", "zones"];

const COLOURINGS: Choices = [
  ["", "Name"],
  ["kind", "Kind"],
];

const DISPLAYS: Choices = [
  ["", "Detected"],
  ["off", "Hidden"],
  ...["30", "60", "75", "90", "120", "144", "165", "240"].map((hz) => [hz, `${hz} Hz`] as const),
];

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

interface TracksProps {
  span: Span;
  /** The `links` view of the selected event or call, or the `zone` view of the selected zone. */
  links?: Report;
  shaded?: Span;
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

function Tracks({ span, links, shaded }: TracksProps): VNode {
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

export function TimelinePane(): VNode {
  const { event, call, zone, surface } = place;
  const linked = useView(event || call ? "links" : undefined, { event, call });
  const zoned = useZone(zone);
  const links = zone ? zoned : linked;
  const range = useRange();
  const overview = useView("overview", { width: NAVIGATOR_SAMPLES, surface });
  const samples = overview.current ? rowsOf<Sample>(overview.report, "samples") : undefined;
  const span = useViewport({ links, range, samples });

  if (!traceHas("event", "call", "zone", "frame")) {
    return (
      <Pane title="Timeline">
        <Empty
          cause="This trace has no timing."
          cure="Record some with: strobo record -- PROGRAM"
        />
      </Pane>
    );
  }

  const tools = (
    <>
      {span && <span class="muted">{formatDuration(lengthOf(span))} in view</span>}
      <SurfaceChoice />
      <Choice name="colour" label="Colour by" choices={COLOURINGS} />
      {traceHas("frame") && <Choice name="refresh" label="Vsync" choices={DISPLAYS} />}
      <button type="button" onClick={() => go({ zoom: writeSpan(wholeRun()) })}>
        Whole run
      </button>
    </>
  );
  return (
    <Pane title="Timeline" tools={tools}>
      <Navigator samples={rowsOf<Sample>(overview.report, "samples")} shown={span} />
      {span && <Tracks span={span} links={links.report} shaded={range.span} />}
    </Pane>
  );
}
