// A row under the timeline's tracks, on the same axis. Its owner paints it; the user resizes it.

import "./strip.css";
import type { ComponentChildren, VNode } from "preact";
import { useRef } from "preact/hooks";
import { clamp } from "../../data/clamp";
import type { Options } from "../../data/server";
import { type Answer, useView } from "../../data/useView";
import { adjust, place } from "../../state/place";
import { type Span, windowOptions } from "../../state/span";
import { Tooltip, type Words } from "../layout/Tooltip";
import { useCanvas } from "../useCanvas";
import { useSize } from "../useSize";
import { drawGrid, drawShade, type TimeCanvas } from "./backdrop";
import { GUTTER, Scale } from "./layout";
import { type Axis, moveByKey, useGestures } from "./useGestures";

/** Where the pointer is: `level` goes from 0 at the strip's bottom to 1 at its top. */
export interface Spot {
  time: number;
  level: number;
}

interface Props {
  axis: Axis;
  /** Its height is kept in the address under this name. */
  name: string;
  title: string;
  /** Under the title: the top of the scale, say. */
  remark?: string;
  /** Until the user changes it. */
  height?: number;
  /** A line above the strip, for its legend and its controls. */
  tools?: ComponentChildren;
  paint: (canvas: TimeCanvas) => void;
  describe?: (spot: Spot) => Words | undefined;
  onChoose?: (spot: Spot) => void;
}

const USUAL_HEIGHT = 44;
const LEAST_HEIGHT = 22;
const MOST_HEIGHT = 600;
const KEY_STEPS: Record<string, number> = { ArrowUp: -16, ArrowDown: 16 };
const PIXELS_PER_CELL = 2.5;

/** A view that takes --from, --to and --width, for what is in view and as finely as it shows. */
export function useWindowView(view: string | undefined, span: Span, options?: Options): Answer {
  const width = Math.round(innerWidth / PIXELS_PER_CELL);
  return useView(view, { ...windowOptions(span), width, ...options });
}

interface HandleProps {
  title: string;
  height: number;
  resize: (height: number) => void;
}

function Handle({ title, height, resize }: HandleProps): VNode {
  const top = useRef<number>();
  return (
    <hr
      aria-label={`Height of ${title}`}
      aria-valuenow={height}
      tabIndex={0}
      onPointerDown={(event) => {
        top.current = event.clientY - height;
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={(event) => top.current !== undefined && resize(event.clientY - top.current)}
      onLostPointerCapture={() => {
        top.current = undefined;
      }}
      onKeyDown={(event) => {
        const step = KEY_STEPS[event.key];
        if (step) {
          event.preventDefault();
          resize(height + step);
        }
      }}
    />
  );
}

function allowedHeight(height: number): number {
  return Math.round(clamp(height, LEAST_HEIGHT, MOST_HEIGHT));
}

function paintStrip(canvas: TimeCanvas, paint: Props["paint"], shaded: Span | undefined): void {
  const { context, scale, height } = canvas;
  drawGrid(canvas);
  context.save();
  context.beginPath();
  context.rect(GUTTER, 0, scale.width, height);
  context.clip();
  paint(canvas);
  context.restore();
  if (shaded) {
    drawShade(canvas, shaded);
  }
}

export function Strip(props: Props): VNode {
  const { axis, title } = props;
  const key = `height.${props.name}`;
  const height = allowedHeight(Number(place[key]) || (props.height ?? USUAL_HEIGHT));
  const [holder, size] = useSize<HTMLDivElement>();
  const scale = new Scale(axis.span, size.width);

  const spotOf = ({ offsetX, offsetY }: MouseEvent): Spot => ({
    time: scale.timeAt(offsetX),
    level: 1 - offsetY / height,
  });
  const { handlers, shaded, tip } = useGestures(axis, scale, {
    describe: (event) => props.describe?.(spotOf(event)),
    onClick: (event) => props.onChoose?.(spotOf(event)),
  });

  const canvas = useCanvas(
    { ...size, height },
    (context, palette) => paintStrip({ context, palette, scale, height }, props.paint, shaded),
    [props, shaded],
  );

  return (
    <section class="strip" aria-label={title}>
      {props.tools && <header>{props.tools}</header>}
      <div ref={holder} style={{ height }}>
        <canvas ref={canvas} tabIndex={-1} onKeyDown={(e) => moveByKey(axis, e)} {...handlers} />
        <div class="strip-name" title={title} style={{ width: GUTTER }}>
          <b>{title}</b>
          <span>{props.remark}</span>
        </div>
      </div>
      <Handle title={title} height={height} resize={(to) => adjust({ [key]: allowedHeight(to) })} />
      <Tooltip tip={tip} />
    </section>
  );
}
