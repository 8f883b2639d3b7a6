// The theme in force, and its colours for those who draw on a canvas.

import { computed, signal } from "@preact/signals";
import { place } from "./place";

const HUE_COUNT = 8;

/** The name of a colour in theme.css. */
export type Colour =
  | "surface"
  | "chrome"
  | "line"
  | "faint-line"
  | "text"
  | "muted"
  | "accent"
  | "good"
  | "warning"
  | "bad"
  | "ink"
  | "neutral"
  | `hue-${number}`;

export type Palette = (colour: Colour) => string;

export const CANVAS_FONT = '11px "Strobo Inter", system-ui, sans-serif';

const darkSystem = matchMedia("(prefers-color-scheme: dark)");
const systemTheme = signal(darkSystem.matches ? "dark" : "light");
darkSystem.addEventListener("change", ({ matches }) => {
  systemTheme.value = matches ? "dark" : "light";
});

const theme = computed(() => place.theme ?? systemTheme.value);

theme.subscribe((name) => {
  document.documentElement.dataset.theme = name;
});

/** A new function for each theme, so that what depends on it is drawn again. */
export const palette = computed<Palette>(() => {
  void theme.value;
  const style = getComputedStyle(document.documentElement);
  const known = new Map<Colour, string>();
  return (colour) => {
    let value = known.get(colour);
    if (value === undefined) {
      value = style.getPropertyValue(`--${colour}`).trim();
      known.set(colour, value);
    }
    return value;
  };
});

const KIND_COLOURS = new Map<unknown, Colour>([
  ["frame", "neutral"],
  ["submit", "neutral"],
  ["command_buffer", "neutral"],
  ["group", "neutral"],
  ["wait", "neutral"],
  ["label", "hue-3"],
  ["zone", "hue-3"],
  ["pass", "hue-0"],
  ["draw", "hue-1"],
  ["dispatch", "hue-2"],
  ["copy", "hue-5"],
  ["clear", "hue-6"],
  ["barrier", "hue-4"],
  ["present", "hue-1"],
  ["acquire", "hue-5"],
  ["compile", "hue-4"],
  ["image", "hue-0"],
  ["buffer", "hue-1"],
  ["pipeline", "hue-3"],
  ["heap", "neutral"],
  ["command_pool", "hue-2"],
  ["descriptor_pool", "hue-6"],
  ["acceleration_structure", "hue-4"],
  ["query_pool", "hue-5"],
  ["gap", "faint-line"],
]);

export const HUES = Array.from({ length: HUE_COUNT }, (_, index): Colour => `hue-${index}`);

export function hue(index: number): Colour {
  return HUES[index % HUE_COUNT] ?? "neutral";
}

/** The same colour for the same value, in every pane and every run. */
export function colourOfValue(value: unknown): Colour {
  if (value === null || value === undefined) {
    return "neutral";
  }
  let hash = 0;
  for (const character of String(value)) {
    hash = (hash * 31 + (character.codePointAt(0) ?? 0)) % 1_000_003;
  }
  return hue(hash);
}

/** For the kinds of events, calls and resources. */
export function colourOfKind(kind: unknown): Colour {
  return KIND_COLOURS.get(kind) ?? colourOfValue(kind);
}
