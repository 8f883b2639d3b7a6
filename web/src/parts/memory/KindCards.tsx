import type { VNode } from "preact";
import { capitalise, formatCell, formatChange } from "../../data/format";
import { colourOfKind } from "../../state/theme";
import { Cards, type Fact, Swatch } from "../layout/Figures";

export interface KindTotal {
  kind: string | null;
  count: number;
  bytes: number | null;
}

/** Bytes and a count for each kind of resource. As `changes`, growth gets a plus sign. */
export function KindCards({ kinds, changes }: { kinds: KindTotal[]; changes?: boolean }): VNode {
  const format = changes ? formatChange : formatCell;
  const facts = kinds.map(
    ({ kind, count, bytes }): Fact => [
      capitalise((kind ?? "other").replaceAll("_", " ")),
      <>
        <Swatch colour={colourOfKind(kind)} />
        {bytes !== null && `${format(bytes, "bytes")} `}
        <small class="muted">({format(count, "count")})</small>
      </>,
    ],
  );
  return <Cards facts={facts} />;
}
