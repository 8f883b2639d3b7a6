// Every shader and kernel, by its time.

import type { VNode } from "preact";
import { tableOf } from "../../data/report";
import { useView } from "../../data/useView";
import { Answered, Pane } from "../../parts/layout/Pane";
import { ShaderTable } from "../../parts/shaders/ShaderTable";
import { TableSection } from "../../parts/table/TableSection";
import { rangeOptions } from "../../state/selection";

export const MOST_SHADERS = 5000;

export const NO_SHADERS = {
  table: "shaders",
  cause: "This trace has no shaders.",
  cure: "For their code and its time, record with: strobo record --capture shaders -- PROGRAM",
};

export function Shaders(): VNode {
  const answer = useView("shaders", { ...rangeOptions(), limit: MOST_SHADERS });
  return (
    <Pane title="Shaders">
      <Answered answer={answer} unless={NO_SHADERS}>
        {(report) => (
          <>
            <ShaderTable table={tableOf(report, "shaders")} height="fill" />
            <TableSection table={{ ...tableOf(report, "disturbance"), shape: "record" }} />
          </>
        )}
      </Answered>
    </Pane>
  );
}
