// Named rectangles on a canvas, which can be pointed at and chosen. The caller lays them out.

import "./treemap.css";
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { formatBytes } from "../../data/format";
import { go, place } from "../../state/place";
import { isSelected, revealing, type Subject, selecting } from "../../state/selection";
import type { Colour, Palette } from "../../state/theme";
import { type Box, drawText, holds } from "../canvas";
import type { Fact } from "../layout/Figures";
import { type Tip, Tooltip } from "../layout/Tooltip";
import { useCanvas } from "../useCanvas";
import { useSize } from "../useSize";
import type { Tile } from "./squarify";

export interface Block {
  name: string;
  size: number;
  colour: Colour;
  subject?: Subject;
  facts?: Fact[];
}

interface Props {
  label: string;
  /** Called again when it or the room changes. */
  layOut: (room: Box) => Tile<Block>[];
  /** Without it, the blocks fill their section. */
  height?: number;
}

const LINE = 16;

function drawTile(context: CanvasRenderingContext2D, colours: Palette, tile: Tile<Block>): void {
  const { item, box } = tile;
  const inset = (length: number): number => Math.max(length - 1, Math.min(length, 1), 0.5);
  context.fillStyle = colours(item.colour);
  context.fillRect(box.x, box.y, inset(box.width), inset(box.height));

  context.fillStyle = colours("ink");
  if (box.height >= LINE) {
    drawText(context, item.name, { ...box, height: Math.min(box.height, LINE + 4) });
  }
  if (box.height >= 2 * LINE + 4) {
    context.globalAlpha = 0.7;
    drawText(context, formatBytes(item.size), { ...box, y: box.y + LINE, height: LINE });
    context.globalAlpha = 1;
  }
}

function drawTiles(
  context: CanvasRenderingContext2D,
  palette: Palette,
  tiles: Tile<Block>[],
): void {
  for (const tile of tiles) {
    drawTile(context, palette, tile);
  }
  context.strokeStyle = palette("text");
  context.lineWidth = 2;
  for (const { box } of tiles.filter(({ item }) => isSelected(item.subject))) {
    context.strokeRect(box.x + 1, box.y + 1, box.width - 3, box.height - 3);
  }
}

export function Blocks({ label, layOut, height }: Props): VNode {
  const [holder, size] = useSize<HTMLDivElement>();
  const [tip, setTip] = useState<Tip>();
  const tiles = useMemo(() => layOut({ x: 0, y: 0, ...size }), [layOut, size]);

  const canvas = useCanvas(size, (context, palette) => drawTiles(context, palette, tiles), [
    tiles,
    place.resource,
  ]);

  function blockAt(event: MouseEvent): Block | undefined {
    return tiles.findLast(({ box }) => holds(box, event.offsetX, event.offsetY))?.item;
  }

  function onPointerMove(event: PointerEvent): void {
    const block = blockAt(event);
    const facts: Fact[] = block ? [["Size", formatBytes(block.size)], ...(block.facts ?? [])] : [];
    setTip(block && { x: event.clientX, y: event.clientY, title: block.name, facts });
  }

  function onDblClick(event: MouseEvent): void {
    const subject = blockAt(event)?.subject;
    if (subject) {
      go(revealing(subject));
    }
  }

  return (
    <div ref={holder} class="blocks" style={height ? { flex: "none", height } : {}}>
      <canvas
        ref={canvas}
        aria-label={label}
        onPointerMove={onPointerMove}
        onPointerLeave={() => setTip(undefined)}
        onClick={(event) => go(selecting(blockAt(event)?.subject))}
        onDblClick={onDblClick}
      />
      <Tooltip tip={tip} />
    </div>
  );
}
