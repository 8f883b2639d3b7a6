import type { VNode } from "preact";
import { capitalise, formatBytes, formatCount } from "../../data/format";
import { colourOfKind } from "../../state/theme";
import { Cards, type Fact, Swatch } from "../layout/Figures";

export interface KindTotal {
  kind: string | null;
  count: number;
  bytes: number | null;
}

/** Bytes and a count for each kind of resource. As `changes`, growth gets a plus sign. */
export function KindCards({ kinds, changes }: { kinds: KindTotal[]; changes?: boolean }): VNode {
  const signed = (value: number, format: (value: number) => string): string =>
    `${changes && value > 0 ? "+" : ""}${format(value)}`;
  const facts = kinds.map(
    ({ kind, count, bytes }): Fact => [
      capitalise((kind ?? "other").replaceAll("_", " ")),
      <>
        <Swatch colour={colourOfKind(kind)} />
        {bytes !== null && `${signed(bytes, formatBytes)} `}
        <small class="muted">({signed(count, formatCount)})</small>
      </>,
    ],
  );
  return <Cards facts={facts} />;
}
