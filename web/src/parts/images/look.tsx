// Which channels of a captured image are shown, and how bright.

import type { VNode } from "preact";
import type { Options } from "../../data/server";
import { place } from "../../state/place";
import { Choice, type Choices, Slider } from "../layout/controls";

const CHANNELS: Choices = [
  ["", "Colour"],
  ["all", "Colour and alpha"],
  ["red", "Red"],
  ["green", "Green"],
  ["blue", "Blue"],
  ["alpha", "Alpha"],
];

export function LookControls(): VNode {
  return (
    <>
      <Choice name="channels" label="Show" choices={CHANNELS} />
      <Slider name="exposure" label="Exposure" least={-8} most={8} usual={0} unit=" EV" />
    </>
  );
}

export function lookOptions(): Options {
  const { channels = "colour", exposure } = place;
  return { channels, exposure };
}
