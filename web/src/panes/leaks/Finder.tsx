// The resources of two points: those in the base alone, in both, and in the later alone.

import "./leaks.css";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { formatBytes, formatCount } from "../../data/format";
import { type Report, type Row, rowsOf, type Table, tableOf } from "../../data/report";
import { useView } from "../../data/useView";
import { Answered } from "../../parts/layout/Pane";
import { Filters, filterOptions } from "../../parts/memory/filters";
import { comparedPoints } from "../../parts/memory/points";
import { TableSection } from "../../parts/table/TableSection";
import { type Changes, go, place } from "../../state/place";
import { revealing, type Subject } from "../../state/selection";

const MOST_RESOURCES = 10_000;

/** Each key is a table of the `leaks` view, and its switch in the address. */
const CLASSES = [
  { key: "only_base", title: "Base only", byDefault: false },
  { key: "in_both", title: "Both", byDefault: false },
  { key: "only_later", title: "Later only", byDefault: true },
];

type Class = (typeof CLASSES)[number];

export function exampleOf({ example }: Row): Subject | undefined {
  return example ? { kind: "resource", id: String(example) } : undefined;
}

function isShown({ key, byDefault }: Class): boolean {
  return place[key] ? place[key] === "on" : byDefault;
}

function ClassSwitch({ of, report }: { of: Class; report: Report }): VNode {
  const total = rowsOf(report, "totals").find((row) => row.class === of.key);
  return (
    <label>
      <input
        type="checkbox"
        checked={isShown(of)}
        onChange={(event) => go({ [of.key]: event.currentTarget.checked ? "on" : "off" })}
      />
      {of.title}
      <output>
        {formatBytes(Number(total?.bytes ?? 0))}{" "}
        <small class="muted">({formatCount(Number(total?.count ?? 0))})</small>
      </output>
    </label>
  );
}

function joinClasses(report: Report, classes: Class[]): Table {
  const { columns, ...model } = tableOf(report, "only_later");
  return {
    ...model,
    key: "found",
    omitted: classes.reduce((sum, { key }) => sum + tableOf(report, key).omitted, 0),
    columns: [
      { key: "in", title: "Found in", unit: "text" },
      { key: "example", title: "Id", unit: "plain" },
      ...columns.filter(({ key }) => key !== "count" && key !== "example"),
    ],
    rows: classes.flatMap(({ key, title }) =>
      rowsOf(report, key).map((row) => ({ ...row, class: key, in: title })),
    ),
  };
}

/** What is in both is opened in the base. */
function opening(row: Row): Changes | undefined {
  const subject = exampleOf(row);
  const { from, to } = comparedPoints();
  return subject && { ...revealing(subject), at: row.class === "only_later" ? to : from };
}

function Found({ report }: { report: Report }): VNode {
  const shown = CLASSES.filter(isShown);
  const table = useMemo(
    () => joinClasses(report, shown),
    [report, shown.map(({ key }) => key).join()],
  );
  return (
    <>
      <div class="classes">
        {CLASSES.map((each) => (
          <ClassSwitch key={each.key} of={each} report={report} />
        ))}
      </div>
      <TableSection
        title="Resources"
        table={table}
        tools={<Filters />}
        height="fill"
        subject={exampleOf}
        opening={opening}
      />
    </>
  );
}

export function Finder(): VNode {
  const options = { ...comparedPoints(), ...filterOptions(), group: "none", limit: MOST_RESOURCES };
  return (
    <Answered answer={useView("leaks", options, "found")}>
      {(report) => <Found report={report} />}
    </Answered>
  );
}
