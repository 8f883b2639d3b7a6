import type { VNode } from "preact";
import { rowsOf } from "../../data/report";
import { useView } from "../../data/useView";
import { Choice, type Choices } from "./controls";

/** Shown only for a trace that has frames on several surfaces. */
export function SurfaceChoice(): VNode | null {
  const surfaces = rowsOf(useView("system").report, "surfaces").filter(({ surface }) => surface);
  const choices: Choices = surfaces.map(({ surface, frames }) => [
    String(surface),
    `${surface} (${frames} frames)`,
  ]);
  return choices.length > 1 ? (
    <Choice name="surface" label="Surface" choices={[["", "Main"], ...choices]} />
  ) : null;
}
