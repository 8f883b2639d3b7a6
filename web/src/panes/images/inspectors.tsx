// The close look at a captured image, and at a heatmap.

import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { type Row, tableOf, withColumns } from "../../data/report";
import { addressOf } from "../../data/server";
import { useAnswer, useView } from "../../data/useView";
import { LookControls, lookOptions } from "../../parts/images/look";
import { type Picture, sizeOf, sourceOf, tilingOf, titleOf } from "../../parts/images/picture";
import { type Point, Stage } from "../../parts/images/Stage";
import { Slider } from "../../parts/layout/controls";
import { factsOf } from "../../parts/layout/Figures";
import { Notes, Section } from "../../parts/layout/Pane";
import { Tooltip } from "../../parts/layout/Tooltip";
import { TableSection } from "../../parts/table/TableSection";
import { go, place } from "../../state/place";
import { byId } from "../../state/selection";

const DEFAULT_OPACITY = 65;

type Pointing = { pixel: Point; pointer: Point } | undefined;

function usePointing(): [Pointing, (pixel: Point | undefined, pointer: Point) => void] {
  const [pointing, setPointing] = useState<Pointing>();
  return [pointing, (pixel, pointer) => setPointing(pixel && { pixel, pointer })];
}

function Frame({
  picture,
  tools,
  children,
}: {
  picture: Picture;
  tools: ComponentChildren;
  children: ComponentChildren;
}): VNode {
  const remark = [sizeOf(picture), tilingOf(picture) ?? picture.format].join(" · ");
  const allTools = (
    <>
      {tools}
      <a href={sourceOf(picture)} download={`image-${picture.id}.png`}>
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
    <Frame picture={picture} tools={<LookControls />}>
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

export function HeatmapInspector({
  picture,
  backdrop,
}: {
  picture: Picture;
  backdrop?: Picture;
}): VNode {
  const { x, y, opacity = DEFAULT_OPACITY } = place;
  const side = picture.tile_size ?? 1;
  const [pointing, onPoint] = usePointing();
  const whole = useView("tiles", { image: picture.id });
  const chosen = useView(x && y && "tiles", { image: picture.id, x, y });

  const tileAt = (pixel: Point): Point => ({
    x: Math.floor(pixel.x / side),
    y: Math.floor(pixel.y / side),
  });
  const tile = pointing && tileAt(pointing.pixel);
  const tiles = withColumns(tableOf(whole.report, "tiles"), [
    "ticks",
    "share",
    "fragments",
    "overdraw",
  ]);
  const facts = factsOf({
    ...tiles,
    rows: tiles.rows.filter((row: Row) => row.x === tile?.x && row.y === tile?.y),
  });

  const under = backdrop
    ? [{ source: sourceOf(backdrop, { channels: "colour" }), label: backdrop.kind, opacity: 1 }]
    : [];
  const heat = {
    source: sourceOf(picture),
    label: picture.kind,
    opacity: backdrop ? Number(opacity) / 100 : 1,
  };
  const tools = backdrop && (
    <Slider name="opacity" label="Opacity" least={0} most={100} usual={DEFAULT_OPACITY} unit="%" />
  );
  return (
    <>
      <Frame picture={picture} tools={tools}>
        <Stage
          width={picture.width}
          height={picture.height}
          layers={[...under, heat]}
          mark={
            x && y
              ? { x: Number(x) * side, y: Number(y) * side, width: side, height: side }
              : undefined
          }
          onPoint={onPoint}
          onChoose={(pixel) => go(pixel ? { ...tileAt(pixel) } : { x: undefined, y: undefined })}
        />
        <Tooltip
          tip={pointing && { ...pointing.pointer, title: `Tile ${tile?.x}, ${tile?.y}`, facts }}
        />
      </Frame>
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
