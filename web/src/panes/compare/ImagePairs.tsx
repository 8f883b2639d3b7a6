// Each captured image of the base beside its counterpart in the new run, zoomed and panned as one.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { rowsOf, tableOf } from "../../data/report";
import { addressOf } from "../../data/server";
import { useAnswer, useView } from "../../data/useView";
import { LookControls, lookOptions } from "../../parts/images/look";
import {
  captionOf,
  likeliestOf,
  MOST_IMAGES,
  type Picture,
  sourceOf,
  titleOf,
} from "../../parts/images/picture";
import { type Camera, type Point, Stage } from "../../parts/images/Stage";
import { Choice, type Choices } from "../../parts/layout/controls";
import { Cards, factsOf } from "../../parts/layout/Figures";
import { Empty, Pane, Section } from "../../parts/layout/Pane";
import { place } from "../../state/place";

const NO_IMAGES = {
  cause: "Neither run has images.",
  cure: "Record both with: strobo record --capture framebuffer,targets,heatmap -- PROGRAM",
};

/** By a name that is the same in both runs: the first, second… of its kind, pass and target. */
function usePictures(run: string): { pictures: Map<string, Picture>; current: boolean } {
  const options = { run, frames: place.frames, limit: MOST_IMAGES };
  const { report, current } = useView("images", options);
  const pictures = new Map<string, Picture>();
  const counts = new Map<string, number>();
  for (const picture of rowsOf<Picture>(report, "images").filter(({ reason }) => !reason)) {
    const pass = picture.resource_name && picture.name && ` in ${picture.name}`;
    const title = `${titleOf(picture)}${pass ?? ""}`;
    const count = (counts.get(title) ?? 0) + 1;
    counts.set(title, count);
    pictures.set(count > 1 ? `${title} (${count})` : title, picture);
  }
  return { pictures, current };
}

interface SideProps {
  run: string;
  title: string;
  picture: Picture | undefined;
  camera: [Camera | undefined, (camera: Camera | undefined) => void];
  pixel: Point | undefined;
  onPoint: (pixel: Point | undefined) => void;
}

function Side({ run, title, picture, camera, pixel, onPoint }: SideProps): VNode {
  const readable = picture && pixel && !picture.tile_size;
  const texel = useAnswer(
    readable ? addressOf("texel", { run, id: picture.id, ...pixel }) : undefined,
  );
  if (!picture) {
    return (
      <Section title={title} fill>
        <Empty cause="This run has no such image." cure="" />
      </Section>
    );
  }

  const source = sourceOf(picture, { run, ...(picture.tile_size ? {} : lookOptions()) });
  return (
    <Section title={title} remark={captionOf(picture)} fill>
      <Stage
        width={picture.width}
        height={picture.height}
        layers={[{ source, label: title, opacity: 1 }]}
        mark={pixel && { ...pixel, width: 1, height: 1 }}
        camera={camera}
        onPoint={onPoint}
      />
      <div class="texel">
        <Cards facts={factsOf(tableOf(texel.report, "texel"))} />
      </div>
    </Section>
  );
}

function Pair({ base, later }: { base?: Picture; later?: Picture }): VNode {
  const camera = useState<Camera>();
  const [pixel, onPoint] = useState<Point>();
  const shared = { camera, pixel, onPoint };
  return (
    <div class="pair">
      <Side run="base" title="Base" picture={base} {...shared} />
      <Side run="new" title="New" picture={later} {...shared} />
    </div>
  );
}

export function ImagePairs(): VNode {
  const base = usePictures("base");
  const later = usePictures("new");
  const names = [...new Set([...base.pictures.keys(), ...later.pictures.keys()])];
  const likeliest = likeliestOf([...base.pictures.values()]);
  const usual = names.find((each) => base.pictures.get(each) === likeliest);
  const name = place.pair ?? usual;
  const choices: Choices = names.map((each) => [each === usual ? "" : each, each]);

  const tools = name && (
    <>
      <Choice name="pair" label="Image" choices={choices} />
      <LookControls />
    </>
  );
  return (
    <Pane title="Images side by side" tools={tools}>
      {name && <Pair key={name} base={base.pictures.get(name)} later={later.pictures.get(name)} />}
      {!name && base.current && later.current && <Empty {...NO_IMAGES} />}
    </Pane>
  );
}
