// Paints canvases together, and once for each change. A zoom asks several questions, and to paint
// the old answers meanwhile would only keep the new ones waiting.

import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isBusy } from "../data/useView";
import { place } from "../state/place";
import { CANVAS_FONT, type Palette, palette } from "../state/theme";
import type { Size } from "./useSize";

/** The context is cleared. It takes CSS pixels, and draws in the device's. */
type Painter = (context: CanvasRenderingContext2D, palette: Palette) => void;

/** After this, what there is gets painted, so that a drag follows the pointer on a slow link. */
const LONGEST_WAIT_MS = 33;

const due = new Set<() => void>();
let deadline: number | undefined;

function paintAll(): void {
  const paintings = [...due];
  due.clear();
  clearTimeout(deadline);
  deadline = undefined;
  for (const paint of paintings) {
    paint();
  }
}

function paintIfAnswered(): void {
  if (!isBusy.peek()) {
    paintAll();
  }
}

isBusy.subscribe(paintIfAnswered);

function prepare(canvas: HTMLCanvasElement, size: Size): CanvasRenderingContext2D | null {
  // Setting a size allocates the pixels anew, even if it is the same.
  const width = Math.round(size.width * size.density);
  const height = Math.round(size.height * size.density);
  if (canvas.width !== width || canvas.height !== height) {
    Object.assign(canvas, { width, height });
  }
  canvas.style.width = `${size.width}px`;
  canvas.style.height = `${size.height}px`;

  const context = canvas.getContext("2d");
  if (context) {
    context.setTransform(size.density, 0, 0, size.density, 0, 0);
    context.clearRect(0, 0, width, height);
    context.font = CANVAS_FONT;
    context.textBaseline = "middle";
  }
  return context;
}

/** A ref for a canvas, which is painted anew when its size, the theme, the units or `inputs` change. */
export function useCanvas(
  size: Size,
  painter: Painter,
  inputs: unknown[],
): RefObject<HTMLCanvasElement> {
  const canvas = useRef<HTMLCanvasElement>(null);
  const colours = palette.value;

  useLayoutEffect(() => {
    function paint(): void {
      const context = canvas.current && size.width ? prepare(canvas.current, size) : null;
      if (context) {
        painter(context, colours);
      }
    }
    due.add(paint);
    deadline ??= setTimeout(paintAll, LONGEST_WAIT_MS);
    queueMicrotask(paintIfAnswered);
    return () => due.delete(paint);
  }, [size.width, size.height, size.density, colours, place.units, ...inputs]);
  return canvas;
}
