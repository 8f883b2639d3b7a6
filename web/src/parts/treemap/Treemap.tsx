// Groups of blocks, each block with an area in proportion to its size.

import type { VNode } from "preact";
import { useCallback } from "preact/hooks";
import type { Box } from "../canvas";
import { type Block, Blocks } from "./Blocks";
import { squarify, type Tile } from "./squarify";

export interface Group {
  name: string;
  blocks: Block[];
}

const TITLE_HEIGHT = 20;
const GAP = 3;

function layOutGroup({ item, box }: Tile<Group & { size: number }>): Tile<Block>[] {
  const title = box.height > 3 * TITLE_HEIGHT ? TITLE_HEIGHT : 0;
  const width = box.width - (box.width > 4 * GAP ? GAP : 0);
  const height = box.height - title - (box.height > 4 * GAP ? GAP : 0);
  const heading: Block = { name: item.name, size: item.size, colour: "line" };
  return [
    ...(title ? [{ item: heading, box: { ...box, width, height: title } }] : []),
    ...squarify(item.blocks, { x: box.x, y: box.y + title, width, height }),
  ];
}

export function Treemap({ label, groups }: { label: string; groups: Group[] }): VNode {
  const layOut = useCallback(
    (room: Box) => {
      const sized = groups.map((group) => ({
        ...group,
        size: group.blocks.reduce((sum, { size }) => sum + size, 0),
      }));
      return squarify(sized, room).flatMap(layOutGroup);
    },
    [groups],
  );
  return <Blocks label={label} layOut={layOut} />;
}
