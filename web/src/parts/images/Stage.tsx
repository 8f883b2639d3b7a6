// Images of one size on top of each other, to zoom into, pan and point at.

import "./stage.css";
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { clamp } from "../../data/clamp";
import type { Box } from "../canvas";
import { LEAST_DRAG, zoomFactorOf } from "../pointer";
import { useSize } from "../useSize";

export interface Point {
  x: number;
  y: number;
}

interface Props {
  width: number;
  height: number;
  layers: { source: string; label: string; opacity: number }[];
  /** Outlined, in the image's pixels. */
  mark?: Box;
  /** A state that several stages share, to move as one. Undefined in it fits the image. */
  camera?: [Camera | undefined, (camera: Camera | undefined) => void];
  /** The pixel under the pointer, if there is one, and the pointer's place in the window. */
  onPoint: (pixel: Point | undefined, pointer: Point) => void;
  onChoose?: (pixel: Point | undefined) => void;
}

/** Where the image's corner is, and how many CSS pixels one of its own takes. */
export interface Camera extends Point {
  scale: number;
}

const GREATEST_SCALE = 128;

/** A double click fits the image again. */
export function Stage(props: Props): VNode {
  const { width, height, layers, mark, onPoint, onChoose } = props;
  const [holder, room] = useSize<HTMLDivElement>();
  const own = useState<Camera>();
  const [moved, setMoved] = props.camera ?? own;
  const drag = useRef<{ from: Point; camera: Camera; moved: boolean }>();

  const fit = Math.min(room.width / width, room.height / height);
  const camera = moved ?? {
    x: (room.width - width * fit) / 2,
    y: (room.height - height * fit) / 2,
    scale: fit,
  };

  function placed(box: Box): Record<string, number> {
    const { x, y, scale } = camera;
    return {
      left: x + box.x * scale,
      top: y + box.y * scale,
      width: box.width * scale,
      height: box.height * scale,
    };
  }

  function pixelAt({ offsetX, offsetY }: MouseEvent): Point | undefined {
    const x = Math.floor((offsetX - camera.x) / camera.scale);
    const y = Math.floor((offsetY - camera.y) / camera.scale);
    return x >= 0 && x < width && y >= 0 && y < height ? { x, y } : undefined;
  }

  function onPointerDown(event: PointerEvent): void {
    if (event.button === 0) {
      drag.current = { from: { x: event.offsetX, y: event.offsetY }, camera, moved: false };
      holder.current?.setPointerCapture(event.pointerId);
    }
  }

  function onPointerMove(event: PointerEvent): void {
    const held = drag.current;
    onPoint(held ? undefined : pixelAt(event), { x: event.clientX, y: event.clientY });
    if (!held) {
      return;
    }

    const [across, down] = [event.offsetX - held.from.x, event.offsetY - held.from.y];
    held.moved ||= Math.hypot(across, down) >= LEAST_DRAG;
    if (held.moved) {
      setMoved({ ...held.camera, x: held.camera.x + across, y: held.camera.y + down });
    }
  }

  function onPointerUp(event: PointerEvent): void {
    if (drag.current && !drag.current.moved) {
      onChoose?.(pixelAt(event));
    }
    drag.current = undefined;
  }

  function onWheel(event: WheelEvent): void {
    event.preventDefault();
    const { offsetX: x, offsetY: y } = event;
    const scale = clamp(camera.scale / zoomFactorOf(event), fit / 4, GREATEST_SCALE);
    const growth = scale / camera.scale;
    setMoved({ x: x - (x - camera.x) * growth, y: y - (y - camera.y) * growth, scale });
  }

  return (
    <div
      ref={holder}
      class="stage"
      role="application"
      aria-label="Inspector"
      onPointerDown={onPointerDown}
      onPointerMove={onPointerMove}
      onPointerUp={onPointerUp}
      onPointerLeave={() => onPoint(undefined, camera)}
      onDblClick={() => setMoved(undefined)}
      onWheel={onWheel}
    >
      {layers.map(({ source, label, opacity }) => (
        <img
          key={label}
          src={source}
          alt={label}
          style={{ ...placed({ x: 0, y: 0, width, height }), opacity }}
        />
      ))}
      {mark && <span class="mark" style={placed(mark)} />}
    </div>
  );
}
