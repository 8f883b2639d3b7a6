// How the pointer and the wheel feel, on every canvas and image alike.

/** In pixels. A shorter move is a click. */
export const LEAST_DRAG = 4;

const WHEEL_PIXELS_TO_DOUBLE = 300;

/** How many times more comes into view: above 1 the wheel zooms out. */
export function zoomFactorOf({ deltaY }: WheelEvent): number {
  return 2 ** (deltaY / WHEEL_PIXELS_TO_DOUBLE);
}
