// The close look at a captured image, and at a heatmap.

import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { formatCell, formatSmallShare } from "../../data/format";
import { type Row, rowsOf, tableOf } from "../../data/report";
import { addressOf } from "../../data/server";
import { useAnswer, useView } from "../../data/useView";
import { LookControls, lookOptions } from "../../parts/images/look";
import { type Picture, sizeOf, sourceOf, tilingOf, titleOf } from "../../parts/images/picture";
import { type Point, Stage } from "../../parts/images/Stage";
import { Choice, type Choices, Slider } from "../../parts/layout/controls";
import { factsOf } from "../../parts/layout/Figures";
import { Notes, Section } from "../../parts/layout/Pane";
import { Tooltip, type Words } from "../../parts/layout/Tooltip";
import { TableSection } from "../../parts/table/TableSection";
import { go, place } from "../../state/place";
import { byId } from "../../state/selection";

const DEFAULT_OPACITY = 65;

const MEASURES: Choices = [
  ["", "Ticks"],
  ["overdraw", "Overdraw"],
];

type Pointing = { pixel: Point; pointer: Point } | undefined;

function usePointing(): [Pointing, (pixel: Point | undefined, pointer: Point) => void] {
  const [pointing, setPointing] = useState<Pointing>();
  return [pointing, (pixel, pointer) => setPointing(pixel && { pixel, pointer })];
}

interface FrameProps {
  picture: Picture;
  /** What Save PNG saves. */
  source: string;
  tools: ComponentChildren;
  children: ComponentChildren;
}

function Frame({ picture, source, tools, children }: FrameProps): VNode {
  const remark = [sizeOf(picture), tilingOf(picture) ?? picture.format].join(" · ");
  const allTools = (
    <>
      {tools}
      <a href={source} download={`image-${picture.id}.png`}>
        Save PNG
      </a>
    </>
  );
  return (
    <Section title={titleOf(picture)} remark={remark} tools={allTools} fill>
      {children}
    </Section>
  );
}

export function ImageInspector({ picture }: { picture: Picture }): VNode {
  const [pointing, onPoint] = usePointing();
  const texel = useAnswer(pointing && addressOf("texel", { id: picture.id, ...pointing.pixel }));
  return (
    <Frame picture={picture} source={sourceOf(picture)} tools={<LookControls />}>
      <Stage
        width={picture.width}
        height={picture.height}
        layers={[{ source: sourceOf(picture, lookOptions()), label: picture.kind, opacity: 1 }]}
        onPoint={onPoint}
      />
      <Tooltip
        tip={
          pointing && {
            ...pointing.pointer,
            title: `Pixel ${pointing.pixel.x}, ${pointing.pixel.y}`,
            facts: factsOf(tableOf(texel.report, "texel")),
          }
        }
      />
    </Frame>
  );
}

function describeTile(tiles: Row[], { x, y }: Point): Words {
  const { ticks, share, frame_share, fragments, overdraw } =
    tiles.find((row) => row.x === x && row.y === y) ?? {};
  return {
    title: `Tile ${x}, ${y}`,
    facts: [
      ["Ticks", formatCell(ticks, "count")],
      ["Share", typeof share === "number" && formatSmallShare(share)],
      ["Of the frame", typeof frame_share === "number" && formatSmallShare(frame_share)],
      ["Fragments", formatCell(fragments, "count")],
      ["Per pixel", formatCell(overdraw, "real")],
    ],
  };
}

interface HeatmapProps {
  picture: Picture;
  backdrop?: Picture;
}

function Heatmap({ picture, backdrop, tiles }: HeatmapProps & { tiles: Row[] }): VNode {
  const { x, y, measure, opacity = DEFAULT_OPACITY } = place;
  const [pointing, onPoint] = usePointing();
  const side = picture.tile_size ?? 1;
  const tileAt = (pixel: Point): Point => ({
    x: Math.floor(pixel.x / side),
    y: Math.floor(pixel.y / side),
  });
  const mark =
    x && y ? { x: Number(x) * side, y: Number(y) * side, width: side, height: side } : undefined;

  const source = sourceOf(picture, { overdraw: measure === "overdraw" });
  const heat = { source, label: picture.kind, opacity: backdrop ? Number(opacity) / 100 : 1 };
  const under = backdrop
    ? [{ source: sourceOf(backdrop, { channels: "colour" }), label: backdrop.kind, opacity: 1 }]
    : [];

  const tools = (
    <>
      <Choice name="measure" label="Show" choices={MEASURES} />
      {backdrop && (
        <Slider
          name="opacity"
          label="Opacity"
          least={0}
          most={100}
          usual={DEFAULT_OPACITY}
          unit="%"
        />
      )}
    </>
  );
  return (
    <Frame picture={picture} source={source} tools={tools}>
      <Stage
        width={picture.width}
        height={picture.height}
        layers={[...under, heat]}
        mark={mark}
        onPoint={onPoint}
        onChoose={(pixel) => go(pixel ? { ...tileAt(pixel) } : { x: undefined, y: undefined })}
      />
      <Tooltip
        tip={pointing && { ...pointing.pointer, ...describeTile(tiles, tileAt(pointing.pixel)) }}
      />
    </Frame>
  );
}

export function HeatmapInspector({ picture, backdrop }: HeatmapProps): VNode {
  const { x, y } = place;
  const whole = useView("tiles", { image: picture.id });
  const chosen = useView(x && y && "tiles", { image: picture.id, x, y });
  return (
    <>
      <Heatmap picture={picture} backdrop={backdrop} tiles={rowsOf(whole.report, "tiles")} />
      <div class="costs">
        <TableSection
          title={chosen.report ? `Costliest pipelines in tile ${x}, ${y}` : "Costliest pipelines"}
          table={tableOf(chosen.report ?? whole.report, "pipelines")}
          height="fill"
          subject={byId("pipeline")}
        />
      </div>
      <Notes report={whole.report} />
    </>
  );
}
