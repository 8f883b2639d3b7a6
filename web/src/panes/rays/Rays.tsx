// Ray tracing: the shader table, the traces and builds, and the acceleration structures.

import type { VNode } from "preact";
import { type Report, tableOf } from "../../data/report";
import { useView } from "../../data/useView";
import { Answered, Columns, Empty, Pane } from "../../parts/layout/Pane";
import { ShaderTable } from "../../parts/shaders/ShaderTable";
import { TableSection } from "../../parts/table/TableSection";
import { rangeOptions } from "../../state/selection";

const MOST_ROWS = 5000;

const NO_RAYS = {
  cause: "Nothing in this range traces rays.",
  cure: "For a program that does, record with: strobo record --capture shaders -- PROGRAM",
};

function Contents({ report }: { report: Report }): VNode {
  return report.tables.some(({ rows }) => rows.length) ? (
    <>
      <ShaderTable table={tableOf(report, "shaders")} />
      <TableSection table={tableOf(report, "traces")} height={6} />
      <TableSection table={tableOf(report, "builds")} height={6} />
      <Columns>
        <TableSection table={tableOf(report, "structures")} height={6} />
        <TableSection table={tableOf(report, "frames")} height={6} />
      </Columns>
    </>
  ) : (
    <Empty {...NO_RAYS} />
  );
}

export function Rays(): VNode {
  const answer = useView("rays", { ...rangeOptions(), limit: MOST_ROWS });
  return (
    <Pane title="Ray tracing">
      <Answered answer={answer}>{(report) => <Contents report={report} />}</Answered>
    </Pane>
  );
}
