// What the pointer and the keys do on any canvas that lies along the timeline's axis.

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { lengthOf, type Span, scaled, shifted } from "../../state/span";
import type { Tip, Words } from "../layout/Tooltip";
import { LEAST_DRAG, zoomFactorOf } from "../pointer";
import { GUTTER, type Scale } from "./layout";

/** The time axis that the tracks and all strips share. */
export interface Axis {
  span: Span;
  /** The chosen range. */
  shaded: Span | undefined;
  onMove: (span: Span) => void;
  onRange: (span: Span) => void;
}

interface Reactions {
  describe: (event: MouseEvent) => Words | undefined;
  onClick: (event: MouseEvent) => void;
  /** A drag that starts above this chooses a range, as one with Shift does. */
  rulerHeight?: number;
  /** What a drag also moves up and down. */
  scroller?: HTMLElement | null;
}

interface Drag {
  x: number;
  y: number;
  scale: Scale;
  scrolled: number;
  choosesRange: boolean;
  moved: boolean;
}

interface Gestures {
  handlers: JSX.DOMAttributes<HTMLCanvasElement>;
  /** The range that is being dragged out, or else the chosen one. */
  shaded: Span | undefined;
  tip: Tip | undefined;
}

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

export function moveByKey(axis: Axis, event: KeyboardEvent): void {
  const move = MOVES[event.key];
  if (move && !event.ctrlKey && !event.altKey && !event.metaKey) {
    axis.onMove(move(axis.span));
  }
}

export function useGestures(axis: Axis, scale: Scale, reactions: Reactions): Gestures {
  const { scroller, rulerHeight = 0 } = reactions;
  const drag = useRef<Drag>();
  const [dragged, setDragged] = useState<Span>();
  const [tip, setTip] = useState<Tip>();

  function onPointerDown(event: JSX.TargetedPointerEvent<HTMLCanvasElement>): void {
    const { offsetX: x, offsetY: y } = event;
    if (event.button === 0) {
      const choosesRange = event.shiftKey || y < rulerHeight;
      const scrolled = scroller?.scrollTop ?? 0;
      drag.current = { x, y, scale, scrolled, choosesRange, moved: false };
      event.currentTarget.setPointerCapture(event.pointerId);
    }
  }

  function continueDrag(from: Drag, { offsetX: x, offsetY: y }: PointerEvent): void {
    const [first, second] = [from.scale.timeAt(from.x), from.scale.timeAt(x)];
    if (from.choosesRange) {
      setDragged({ start: Math.min(first, second), end: Math.max(first, second) });
    } else {
      axis.onMove(shifted(from.scale.span, first - second));
      scroller?.scrollTo({ top: from.scrolled + from.y - y });
    }
  }

  function onPointerMove(event: PointerEvent): void {
    const from = drag.current;
    const words = from || event.offsetX < GUTTER ? undefined : reactions.describe(event);
    setTip(words && { x: event.clientX, y: event.clientY, ...words });
    if (from) {
      from.moved ||= Math.hypot(event.offsetX - from.x, event.offsetY - from.y) >= LEAST_DRAG;
    }
    if (from?.moved) {
      continueDrag(from, event);
    }
  }

  function onPointerUp(event: PointerEvent): void {
    if (dragged) {
      axis.onRange(dragged);
    } else if (drag.current && !drag.current.moved) {
      reactions.onClick(event);
    }
    drag.current = undefined;
    setDragged(undefined);
  }

  // Over the names, the wheel scrolls as usual.
  function onWheel(event: WheelEvent): void {
    if (event.offsetX >= GUTTER) {
      event.preventDefault();
      const zoomed = scaled(axis.span, zoomFactorOf(event), scale.timeAt(event.offsetX));
      axis.onMove(shifted(zoomed, event.deltaX * scale.nsPerPixel));
    }
  }

  const onPointerLeave = (): void => setTip(undefined);
  return {
    handlers: { onPointerDown, onPointerMove, onPointerUp, onPointerLeave, onWheel },
    shaded: dragged ?? axis.shaded,
    tip,
  };
}
