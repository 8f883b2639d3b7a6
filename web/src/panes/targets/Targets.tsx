// Render and depth targets, and when in the frame each is written.

import type { VNode } from "preact";
import { type Report, type Row, type Table, tableOf } from "../../data/report";
import { useView } from "../../data/useView";
import { Answered, Pane } from "../../parts/layout/Pane";
import { Bar, type Custom } from "../../parts/table/fields";
import { TableSection } from "../../parts/table/TableSection";
import { rangeOptions, subjectIn } from "../../state/selection";
import { colourOfValue } from "../../state/theme";

const MOST_ROWS = 2000;

const NO_TARGETS = {
  table: "targets",
  cause: "No pass in this range has render targets.",
  cure: "Passes and their attachments are recorded at --detail passes and above.",
};

function whenColumn({ rows }: Table): Custom {
  const endOf = (row: Row): number => Number(row.offset_ns) + Number(row.mean_ns);
  const frame = Math.max(1, ...rows.map(endOf));
  return {
    title: "When in the frame",
    width: 200,
    render: (row) =>
      row.offset_ns !== null && (
        <Bar
          from={Number(row.offset_ns) / frame}
          to={endOf(row) / frame}
          colour={colourOfValue(row.label ?? row.pass)}
        />
      ),
  };
}

function Lists({ report }: { report: Report }): VNode {
  const writes = tableOf(report, "writes");
  return (
    <>
      <TableSection
        table={tableOf(report, "targets")}
        subject={(row) => subjectIn(row, "resource", "event")}
      />
      <TableSection table={writes} height="fill" customs={{ when: whenColumn(writes) }} />
    </>
  );
}

export function Targets(): VNode {
  const answer = useView("targets", { ...rangeOptions(), limit: MOST_ROWS });
  return (
    <Pane title="Render and depth targets">
      <Answered answer={answer} unless={NO_TARGETS}>
        {(report) => <Lists report={report} />}
      </Answered>
    </Pane>
  );
}
