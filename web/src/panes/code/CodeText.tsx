// The text of one line. A name that is defined elsewhere is a link, and any token can be selected.

import type { VNode } from "preact";
import { Link } from "../../parts/layout/controls";
import { place } from "../../state/place";
import { type Definition, type Line, piecesOf } from "./lines";

interface Props {
  line: Line;
  /** The name of the listing that it is in. */
  file: string;
  definitions: Map<string, Definition>;
}

export function CodeText({ line, file, definitions }: Props): VNode {
  const { token, search = "" } = place;
  const pieces = piecesOf(line.text, search.toLowerCase()).map(({ text, kind, found }, index) => {
    const isToken = kind === "token";
    const look = [kind, found && "found", isToken && text === token && "lit"];
    const names = look.filter(Boolean).join(" ");
    const target = isToken ? definitions.get(text) : undefined;

    return target && (target.file !== file || target.line !== line.line) ? (
      <Link
        key={index}
        from={{ line: line.line }}
        to={{ file: target.file, line: target.line, token: text }}
        look={names}
      >
        {text}
      </Link>
    ) : (
      <span key={index} class={names}>
        {text}
      </span>
    );
  });
  return <code>{pieces}</code>;
}
