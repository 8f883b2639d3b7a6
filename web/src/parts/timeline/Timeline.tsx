// Tracks of intervals on a canvas, with the pointer and keys that move through them.

import "./timeline.css";
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { formatCount, formatDuration, formatTime } from "../../data/format";
import { lengthOf, type Span, scaled, shifted } from "../../state/span";
import { palette } from "../../state/theme";
import { holds, prepareCanvas } from "../canvas";
import { type Tip, Tooltip } from "../layout/Tooltip";
import { useSize } from "../useSize";
import { drawTimeline, type Picture } from "./draw";
import {
  boxOf,
  type Depths,
  GUTTER,
  type Layout,
  layOut,
  type Piece,
  RULER_HEIGHT,
  Scale,
  type Track,
} from "./layout";

interface Props {
  span: Span;
  tracks: Track[];
  picture: Picture;
  onMove: (span: Span) => void;
  /** Undefined for a click on nothing. */
  onChoose: (piece: Piece | undefined) => void;
  onOpen: (piece: Piece) => void;
  onRange: (span: Span) => void;
}

interface Drag {
  x: number;
  y: number;
  scale: Scale;
  scrolled: number;
  choosesRange: boolean;
  moved: boolean;
}

const LEAST_DRAG = 4;
const REACH = 3;
const MARGIN_BELOW = 12;

const zoomIn = (span: Span): Span => scaled(span, 1 / 1.5);
const zoomOut = (span: Span): Span => scaled(span, 1.5);
const earlier = (span: Span): Span => shifted(span, -lengthOf(span) / 5);
const later = (span: Span): Span => shifted(span, lengthOf(span) / 5);

const MOVES: Record<string, (span: Span) => Span> = {
  w: zoomIn,
  "+": zoomIn,
  s: zoomOut,
  "-": zoomOut,
  a: earlier,
  ArrowLeft: earlier,
  d: later,
  ArrowRight: later,
};

function describe(piece: Piece): Pick<Tip, "title" | "facts"> {
  const merged = piece.count > 1;
  return {
    title: merged ? `${formatCount(piece.count)} ${piece.band}` : (piece.name ?? piece.kind ?? ""),
    facts: [
      [merged ? "Longest" : "Kind", merged ? piece.name : piece.kind],
      ["Start", formatTime(piece.start_ns)],
      [merged ? "Together" : "Duration", formatDuration(piece.total_ns)],
    ],
  };
}

/** Names are in the page and not on the canvas, so that they can be found and read aloud. */
function LaneNames({ layout, scrolled }: { layout: Layout; scrolled: number }): VNode {
  const clipPath = `inset(${scrolled + RULER_HEIGHT}px -100vw 0 0)`;
  return (
    <div class="lane-names" style={{ width: GUTTER, height: layout.height, clipPath }}>
      {layout.headings.map(({ track, top }) => (
        <div key={top} class="heading" style={{ top }}>
          <b>
            {track.kind === "thread" ? "CPU" : "GPU"} · {track.name ?? track.kind}
          </b>
          {track.owner !== track.name && track.owner}
        </div>
      ))}
      {[...layout.lanes.values()].map(({ key, band, top, height }) => (
        <div key={key} data-lane={key} style={{ top, height }}>
          {band}
        </div>
      ))}
    </div>
  );
}

export function Timeline(props: Props): VNode {
  const { span, tracks, picture, onMove } = props;
  const [scroller, size] = useSize<HTMLDivElement>();
  const canvas = useRef<HTMLCanvasElement>(null);
  const drag = useRef<Drag>();
  const depths = useRef<Depths>(new Map()).current;
  const [scrolled, setScrolled] = useState(0);
  const [dragged, setDragged] = useState<Span>();
  const [tip, setTip] = useState<Tip>();

  const layout = useMemo(() => layOut(tracks, picture.pieces, depths), [tracks, picture.pieces]);
  const scale = new Scale(span, size.width);

  useLayoutEffect(() => {
    const context = prepareCanvas(canvas.current, size);
    if (context) {
      drawTimeline(
        { context, palette: palette.value, layout, scale, scrolled, height: size.height },
        { ...picture, shaded: dragged ?? picture.shaded },
      );
    }
  }, [props, size, scrolled, dragged, palette.value]);

  /** What is under the pointer, or else what is thin and just beside it. */
  function pieceAt({ offsetX: x, offsetY: y }: MouseEvent): Piece | undefined {
    const within = (reach: number): Piece | undefined =>
      picture.pieces.findLast((piece) => {
        const box = boxOf(piece, layout, scale);
        const widened = box && { ...box, x: box.x - reach, width: box.width + 2 * reach };
        return widened && holds(widened, x, y + scrolled);
      });
    return y > RULER_HEIGHT ? (within(0) ?? within(REACH)) : undefined;
  }

  function onPointerDown(event: PointerEvent): void {
    const { offsetX: x, offsetY: y } = event;
    if (event.button === 0) {
      const choosesRange = event.shiftKey || y < RULER_HEIGHT;
      drag.current = { x, y, scale, scrolled, choosesRange, moved: false };
      canvas.current?.setPointerCapture(event.pointerId);
    }
  }

  function continueDrag(from: Drag, { offsetX: x, offsetY: y }: PointerEvent): void {
    const [first, second] = [from.scale.timeAt(from.x), from.scale.timeAt(x)];
    if (from.choosesRange) {
      setDragged({ start: Math.min(first, second), end: Math.max(first, second) });
    } else {
      onMove(shifted(from.scale.span, first - second));
      scroller.current?.scrollTo({ top: from.scrolled + from.y - y });
    }
  }

  function onPointerMove(event: PointerEvent): void {
    const from = drag.current;
    const piece = from ? undefined : pieceAt(event);
    setTip(piece && { x: event.clientX, y: event.clientY, ...describe(piece) });
    if (from) {
      from.moved ||= Math.hypot(event.offsetX - from.x, event.offsetY - from.y) >= LEAST_DRAG;
    }
    if (from?.moved) {
      continueDrag(from, event);
    }
  }

  function onPointerUp(event: PointerEvent): void {
    if (dragged) {
      props.onRange(dragged);
    } else if (drag.current && !drag.current.moved) {
      props.onChoose(pieceAt(event));
    }
    drag.current = undefined;
    setDragged(undefined);
  }

  function onDblClick(event: MouseEvent): void {
    const piece = pieceAt(event);
    if (piece) {
      props.onOpen(piece);
    }
  }

  // Over the names, the wheel scrolls the tracks as usual.
  function onWheel(event: WheelEvent): void {
    if (event.offsetX >= GUTTER) {
      event.preventDefault();
      const zoomed = scaled(span, 2 ** (event.deltaY / 300), scale.timeAt(event.offsetX));
      onMove(shifted(zoomed, event.deltaX * scale.nsPerPixel));
    }
  }

  function onKeyDown(event: KeyboardEvent): void {
    const move = MOVES[event.key];
    if (move && !event.ctrlKey && !event.altKey && !event.metaKey) {
      onMove(move(span));
    }
  }

  return (
    <div
      ref={scroller}
      class="timeline"
      role="application"
      aria-label="Timeline"
      style={{ height: layout.height + MARGIN_BELOW }}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it zooms and pans by keys
      tabIndex={0}
      onKeyDown={onKeyDown}
      onScroll={(event) => setScrolled(event.currentTarget.scrollTop)}
    >
      <canvas
        ref={canvas}
        onPointerDown={onPointerDown}
        onPointerMove={onPointerMove}
        onPointerUp={onPointerUp}
        onPointerLeave={() => setTip(undefined)}
        onDblClick={onDblClick}
        onWheel={onWheel}
      />
      <LaneNames layout={layout} scrolled={scrolled} />
      <Tooltip tip={tip} />
    </div>
  );
}
