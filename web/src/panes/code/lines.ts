// The lines of a listing: which of them show, and the pieces of each.

import type { Row } from "../../data/report";

export type Line = Row & {
  line: number;
  text: string;
  share: number | null;
  samples: number | null;
  fold_end: number | null;
  file: string | null;
  source_line: number | null;
};

/** Where a function or a label begins. */
export interface Definition {
  name: string;
  file: string;
  line: number;
}

export interface Piece {
  text: string;
  kind: "token" | "comment" | "other";
  /** It overlaps what is searched for. */
  found: boolean;
}

const PIECE = /(\/\/.*)|((?<![\w)\]])(?:\.L|%)[\w$]+|[\w$]+)|./gs;

export function piecesOf(text: string, search: string): Piece[] {
  const lower = text.toLowerCase();
  const pieces: Piece[] = [];
  for (const { 0: part, 1: comment, 2: token, index } of text.matchAll(PIECE)) {
    const hit = search ? lower.indexOf(search, index - search.length + 1) : -1;
    const found = hit >= 0 && hit < index + part.length;
    const kind = comment ? "comment" : token ? "token" : "other";
    const last = pieces.at(-1);
    if (kind === "other" && last?.kind === kind && last.found === found) {
      last.text += part;
    } else {
      pieces.push({ text: part, kind, found });
    }
  }
  return pieces;
}

export function hasToken({ text }: Line, token: string): boolean {
  return text.includes(token) && piecesOf(text, "").some((piece) => piece.text === token);
}

function total(lines: Line[], key: "share" | "samples"): number | null {
  const known = lines.flatMap((line) => line[key] ?? []);
  return known.length ? known.reduce((sum, each) => sum + each) : null;
}

/** A folded block is one line, with the time of all that it hides. */
export function shownLines(lines: Line[], folded: ReadonlySet<number>): Line[] {
  const shown: Line[] = [];
  for (let line = lines[0]; line; line = lines[line.line]) {
    const block = folded.has(line.line) ? lines.slice(line.line - 1, line.fold_end ?? 0) : [];
    const sums = { share: total(block, "share"), samples: total(block, "samples"), stalls: null };
    shown.push(block.length ? { ...line, ...sums } : line);
    line = block.at(-1) ?? line;
  }
  return shown;
}

/** The folds that are left when those that hide a line are opened. */
export function revealing(lines: Line[], folded: ReadonlySet<number>, line: number): Set<number> {
  const hides = (first: number): boolean =>
    first < line && line <= (lines[first - 1]?.fold_end ?? 0);
  return new Set([...folded].filter((first) => !hides(first)));
}
