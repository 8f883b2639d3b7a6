import type { Box } from "../canvas";

/** Fills boxes, and as one those that touch and look alike, as most do in a long stretch. */
export class Brush {
  private box: Box | undefined;
  private colour = "";
  private opacity = 1;

  constructor(private readonly context: CanvasRenderingContext2D) {}

  /** Quickest from left to right. It takes over the box. */
  fill(box: Box, colour: string, opacity = 1): void {
    const last = this.box;
    const isAlike = colour === this.colour && opacity === this.opacity;
    if (last && isAlike && continues(last, box)) {
      last.width = Math.max(last.width, box.x + box.width - last.x);
      return;
    }

    this.flush();
    this.box = box;
    if (!isAlike) {
      this.context.fillStyle = this.colour = colour;
      this.context.globalAlpha = this.opacity = opacity;
    }
  }

  /** Due before anything else is drawn. */
  lift(): void {
    this.flush();
    this.colour = "";
    this.context.globalAlpha = 1;
  }

  private flush(): void {
    if (this.box) {
      this.context.fillRect(this.box.x, this.box.y, this.box.width, this.box.height);
      this.box = undefined;
    }
  }
}

function continues(last: Box, next: Box): boolean {
  const isLevel = next.y === last.y && next.height === last.height;
  return isLevel && next.x >= last.x && next.x <= last.x + last.width;
}
