import type { VNode } from "preact";
import type { Row, Table } from "../../data/report";
import type { Changes } from "../../state/place";
import { Link } from "../layout/controls";
import { TableSection } from "../table/TableSection";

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
      opening={codeOf}
    />
  );
}
