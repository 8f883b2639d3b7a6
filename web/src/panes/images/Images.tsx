// Captured framebuffers, targets and heatmaps.

import "./images.css";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { rowsOf } from "../../data/report";
import { useView } from "../../data/useView";
import {
  backdropOf,
  captionOf,
  likeliestOf,
  MOST_IMAGES,
  type Picture,
  sizeOf,
  sourceOf,
  tilingOf,
  titleOf,
} from "../../parts/images/picture";
import { Choice, type Choices, Link } from "../../parts/layout/controls";
import { Answered, Empty, Pane } from "../../parts/layout/Pane";
import { place } from "../../state/place";
import { rangeOptions } from "../../state/selection";
import { HeatmapInspector, ImageInspector } from "./inspectors";

const THUMBNAIL_SIDE = 340;

const KINDS: Choices = [
  ["", "All"],
  ["framebuffer", "Framebuffers"],
  ["target", "Targets"],
  ["heatmap", "Heatmaps"],
];

function Thumbnail({ picture, current }: { picture: Picture; current: boolean }): VNode {
  const source = sourceOf(picture, { side: THUMBNAIL_SIDE, channels: "colour" });
  return (
    <Link to={{ image: picture.id, x: undefined, y: undefined }} current={current}>
      {!picture.reason && <img src={source} alt="" loading="lazy" />}
      <p>{titleOf(picture)}</p>
      <p class="muted">{captionOf(picture)}</p>
      <p class="muted">{picture.reason ? "Could not be captured" : tilingOf(picture)}</p>
    </Link>
  );
}

function Inspector({ picture, pictures }: { picture: Picture; pictures: Picture[] }): VNode {
  if (picture.reason) {
    return <Empty cause="This image could not be captured." cure={picture.reason} />;
  }
  return picture.tile_size ? (
    <HeatmapInspector picture={picture} backdrop={backdropOf(picture, pictures)} />
  ) : (
    <ImageInspector picture={picture} />
  );
}

function Gallery({ pictures }: { pictures: Picture[] }): VNode {
  const { kind, image } = place;
  const listed = pictures.filter((picture) => !kind || picture.kind === kind);
  const chosen = listed.find(({ id }) => String(id) === image) ?? likeliestOf(listed);
  const thumbnails = useRef<HTMLDivElement>(null);
  useEffect(() => {
    thumbnails.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }, [chosen?.id]);

  if (!chosen) {
    return (
      <Empty
        cause="No images match."
        cure="Choose other frames or another kind; `strobo record --capture` takes them."
      />
    );
  }
  return (
    <div class="gallery">
      <div ref={thumbnails} class="thumbnails">
        {listed.map((picture) => (
          <Thumbnail key={picture.id} picture={picture} current={picture === chosen} />
        ))}
      </div>
      <div class="inspector">
        <Inspector key={sizeOf(chosen)} picture={chosen} pictures={pictures} />
      </div>
    </div>
  );
}

export function Images(): VNode {
  const answer = useView("images", { ...rangeOptions(), limit: MOST_IMAGES });
  const tools = (
    <>
      <span class="muted">Wheel to zoom, drag to pan, double click to fit</span>
      <Choice name="kind" label="Kind" choices={KINDS} />
    </>
  );
  return (
    <Pane title="Images" tools={answer.report && tools}>
      <Answered answer={answer}>
        {(report) => <Gallery pictures={rowsOf<Picture>(report, "images")} />}
      </Answered>
    </Pane>
  );
}
