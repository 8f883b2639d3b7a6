// The controls that narrow a list of resources, and the options that they stand for.

import type { VNode } from "preact";
import { formatBytes } from "../../data/format";
import type { Options } from "../../data/server";
import { adjust, place } from "../../state/place";
import { Search } from "../layout/controls";

/** Each step of the slider doubles the size, from 2 bytes to 4 GiB. */
const LARGEST_POWER = 32;

export function filterOptions(): Options {
  const { search, kind, least } = place;
  return { name: search, kind, "min-size": least };
}

function SizeSlider(): VNode {
  const least = Number(place.least ?? 0);
  const choose = (power: number): void => adjust({ least: power ? 2 ** power : undefined });
  return (
    <span class="control">
      <span class="muted">At least</span>
      <input
        type="range"
        aria-label="Least size"
        max={LARGEST_POWER}
        value={least ? Math.log2(least) : 0}
        onInput={(event) => choose(event.currentTarget.valueAsNumber)}
      />
      <output>{formatBytes(least)}</output>
    </span>
  );
}

export function Filters(): VNode {
  return (
    <>
      <SizeSlider />
      <Search />
    </>
  );
}
