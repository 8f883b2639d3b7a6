import type { VNode } from "preact";
import { type Fact, Facts } from "./Figures";

/** What a tooltip says. */
export interface Words {
  title: string;
  facts: Fact[];
}

export interface Tip extends Words {
  /** The pointer, in the window. */
  x: number;
  y: number;
}

const GAP = 14;

/** Opens towards the middle of the window, so that it is never cut off. */
export function Tooltip({ tip }: { tip: Tip | undefined }): VNode | null {
  if (!tip) {
    return null;
  }
  const { x, y } = tip;
  const across = x < innerWidth * 0.7 ? { left: x + GAP } : { right: innerWidth - x + GAP };
  const down = y < innerHeight * 0.7 ? { top: y + GAP } : { bottom: innerHeight - y + GAP };
  return (
    <div class="tooltip" role="tooltip" style={{ ...across, ...down }}>
      <h3>{tip.title}</h3>
      <Facts facts={tip.facts} />
    </div>
  );
}
