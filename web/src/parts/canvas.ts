// What everything that draws on a canvas needs.

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

const TEXT_PADDING = 4;
const NARROWEST_TEXT = 22;
const NARROWEST_LETTER = 3;

export function holds(box: Box, x: number, y: number): boolean {
  return x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;
}

/** Writes a line from the box's left, cut with an ellipsis where it would not fit. */
export function drawText(context: CanvasRenderingContext2D, text: string, box: Box): void {
  const room = box.width - 2 * TEXT_PADDING;
  if (room < NARROWEST_TEXT) {
    return;
  }

  let kept = text.slice(0, Math.ceil(room / NARROWEST_LETTER));
  let shown = kept;
  for (let width = context.measureText(shown).width; width > room && kept; ) {
    kept = kept.slice(0, Math.min(kept.length - 1, Math.floor((kept.length * room) / width)));
    shown = `${kept}…`;
    width = context.measureText(shown).width;
  }
  context.fillText(shown, box.x + TEXT_PADDING, box.y + box.height / 2 + 0.5);
}
