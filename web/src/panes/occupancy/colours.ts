// The colours of occupancy's series.

import { type Colour, colourOfValue, HUES } from "../../state/theme";

const USUAL = new Map<string, Colour>([
  ["vertex", "hue-1"],
  ["fragment", "hue-0"],
  ["compute", "hue-2"],
  ["registers", "hue-4"],
  ["shared memory", "hue-2"],
  ["group size", "hue-3"],
  ["nothing", "hue-1"],
  ["unknown", "neutral"],
  ["others", "neutral"],
]);

export function colourOfSeries(name: string): Colour {
  return USUAL.get(name) ?? colourOfValue(name);
}

/** Each has its usual colour, unless one before it has taken that. */
export function distinctColours(names: string[]): Colour[] {
  const colours: Colour[] = [];
  for (const usual of names.map(colourOfSeries)) {
    const free = [usual, ...HUES].find((colour) => !colours.includes(colour));
    colours.push(usual === "neutral" ? usual : (free ?? usual));
  }
  return colours;
}
