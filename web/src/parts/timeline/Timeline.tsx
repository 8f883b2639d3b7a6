// Tracks of intervals on a canvas, with the pointer and keys that move through them.

import "./timeline.css";
import type { VNode } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { formatCount, formatDuration, formatTime } from "../../data/format";
import { holds } from "../canvas";
import { Tooltip, type Words } from "../layout/Tooltip";
import { useCanvas } from "../useCanvas";
import { useSize } from "../useSize";
import { drawTimeline, type Picture } from "./draw";
import {
  boxOf,
  type Depths,
  GUTTER,
  type Layout,
  lanesBetween,
  layOut,
  type Piece,
  RULER_HEIGHT,
  Scale,
  type Track,
} from "./layout";
import { type Axis, moveByKey, useGestures } from "./useGestures";

interface Props {
  axis: Axis;
  tracks: Track[];
  picture: Picture;
  /** Undefined for a click on nothing. */
  onChoose: (piece: Piece | undefined) => void;
  onOpen: (piece: Piece) => void;
}

const REACH = 3;
const MARGIN_BELOW = 12;

function describe(piece: Piece): Words {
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
  const { axis, tracks, picture } = props;
  const [scroller, size] = useSize<HTMLDivElement>();
  const depths = useRef<Depths>(new Map()).current;
  const [scrolled, setScrolled] = useState(0);

  const layout = useMemo(() => layOut(tracks, picture.pieces, depths), [tracks, picture.pieces]);
  const scale = new Scale(axis.span, size.width);

  /** What is under the pointer, or else what is thin and just beside it. */
  function pieceAt({ offsetX: x, offsetY: y }: MouseEvent): Piece | undefined {
    const [lane] = lanesBetween(layout, y + scrolled, y + scrolled);
    const within = (reach: number): Piece | undefined =>
      lane?.pieces.findLast((piece) => {
        const box = boxOf(piece, lane, scale);
        const widened = box && { ...box, x: box.x - reach, width: box.width + 2 * reach };
        return widened && holds(widened, x, y + scrolled);
      });
    return y > RULER_HEIGHT ? (within(0) ?? within(REACH)) : undefined;
  }

  const { handlers, shaded, tip } = useGestures(axis, scale, {
    describe: (event) => {
      const piece = pieceAt(event);
      return piece && describe(piece);
    },
    onClick: (event) => props.onChoose(pieceAt(event)),
    rulerHeight: RULER_HEIGHT,
    scroller: scroller.current,
  });

  const canvas = useCanvas(
    size,
    (context, palette) => {
      const surface = { context, palette, layout, scale, scrolled, height: size.height };
      drawTimeline(surface, picture, shaded);
    },
    [props, scrolled, shaded],
  );

  function onDblClick(event: MouseEvent): void {
    const piece = pieceAt(event);
    if (piece) {
      props.onOpen(piece);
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
      onKeyDown={(event) => moveByKey(axis, event)}
      onScroll={(event) => setScrolled(event.currentTarget.scrollTop)}
    >
      <canvas ref={canvas} onDblClick={onDblClick} {...handlers} />
      <LaneNames layout={layout} scrolled={scrolled} />
      <Tooltip tip={tip} />
    </div>
  );
}
