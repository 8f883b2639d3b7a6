// Resources as the blocks of a treemap, or of an allocation's layout.

import type { VNode } from "preact";
import type { Row } from "../../data/report";
import { colourOfKind } from "../../state/theme";
import { Legend } from "../layout/Figures";
import type { Block } from "../treemap/Blocks";

export function blockOf(row: Row, id: unknown): Block {
  return {
    name: String(row.name ?? `${row.kind} ${id}`),
    size: Number(row.size),
    colour: colourOfKind(row.kind),
    subject: { kind: "resource", id: String(id) },
    facts: [
      ["Kind", row.kind],
      ["Status", row.status],
    ],
  };
}

export function KindLegend({ rows }: { rows: Row[] }): VNode {
  const kinds = [...new Set(rows.filter((row) => row.size).map((row) => String(row.kind)))];
  return <Legend entries={kinds.map((kind) => [kind.replaceAll("_", " "), colourOfKind(kind)])} />;
}
