// Every shader and kernel, by its time.

import type { VNode } from "preact";
import { type Row, type Table, tableOf } from "../../data/report";
import { useView } from "../../data/useView";
import { Link } from "../../parts/layout/controls";
import { Answered, Pane } from "../../parts/layout/Pane";
import { TableSection } from "../../parts/table/TableSection";
import { type Changes, go } from "../../state/place";
import { rangeOptions } from "../../state/selection";

export const MOST_SHADERS = 5000;

export const NO_SHADERS = {
  table: "shaders",
  cause: "This trace has no shaders.",
  cure: "For their code and its time, record with: strobo record --capture shaders -- PROGRAM",
};

function codeOf(row: Row): Changes {
  return { pane: "code", of: String(row.pipeline), shader: String(row.number) };
}

const STAGE_AS_LINK = {
  stage: { render: (row: Row) => <Link to={codeOf(row)}>{row.stage}</Link> },
};

/** For any view's `shaders` table. A row opens its code. */
export function ShaderTable({ table, height }: { table: Table; height?: "fill" }): VNode {
  return (
    <TableSection
      table={table}
      height={height}
      customs={STAGE_AS_LINK}
      subject={() => undefined}
      onOpen={(row) => go(codeOf(row))}
    />
  );
}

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
