// Beside the scroll bar: where in the whole listing the time, the search hits and the token are.

import type { VNode } from "preact";
import { formatShare } from "../../data/format";
import { go, place } from "../../state/place";
import { hasToken, type Line } from "./lines";

const SLOTS = 150;
const LEAST_HOT_SHARE = 0.01;

interface Mark {
  line: number;
  share: number;
  hottest: number;
}

/** Lines that fall in one slot share a mark, which leads to the hottest of them. */
function marksOf(lines: Line[], rows: number, matches: (line: Line) => boolean): [number, Mark][] {
  const marks = new Map<number, Mark>();
  lines.forEach((line, index) => {
    if (matches(line)) {
      const slot = Math.floor(((index + 0.5) / rows) * SLOTS);
      const share = line.share ?? 0;
      const mark = marks.get(slot) ?? { line: line.line, share: 0, hottest: share };
      const best = share > mark.hottest ? { line: line.line, hottest: share } : mark;
      marks.set(slot, { ...mark, ...best, share: mark.share + share });
    }
  });
  return [...marks];
}

interface Props {
  lines: Line[];
  /** How many rows the scroll bar's length stands for. */
  rows: number;
  isFound: (line: Line) => boolean;
}

export function Marks({ lines, rows, isFound }: Props): VNode {
  const { token } = place;
  const kinds = {
    hot: marksOf(lines, rows, ({ share }) => Boolean(share)).filter(
      ([, { share }]) => share >= LEAST_HOT_SHARE,
    ),
    lit: token ? marksOf(lines, rows, (line) => hasToken(line, token)) : [],
    found: marksOf(lines, rows, isFound),
  };
  return (
    <div class="marks">
      {Object.entries(kinds).map(([kind, marks]) =>
        marks.map(([slot, { line, share }]) => (
          <button
            key={`${kind}${slot}`}
            type="button"
            tabIndex={-1}
            class={`mark ${kind}`}
            title={kind === "hot" ? `Line ${line}: ${formatShare(share)}` : `Line ${line}`}
            style={{
              top: `${(slot / SLOTS) * 100}%`,
              opacity: kind === "hot" ? Math.min(0.35 + 2 * share, 1) : 1,
            }}
            onClick={() => go({ line })}
          />
        )),
      )}
    </div>
  );
}
