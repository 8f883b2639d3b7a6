// What differs between the base and the new run, and how the chosen row's times are distributed.

import "./compare.css";
import type { VNode } from "preact";
import { formatCell } from "../../data/format";
import { type Report, type Row, recordOf, rowsOf, type Table, tableOf } from "../../data/report";
import { addressOf } from "../../data/server";
import { useAnswer } from "../../data/useView";
import { Choice, type Choices, Switch } from "../../parts/layout/controls";
import { Answered, Pane } from "../../parts/layout/Pane";
import { type Custom, signedColumns } from "../../parts/table/fields";
import { TableSection } from "../../parts/table/TableSection";
import { place } from "../../state/place";
import { Distribution } from "./Distribution";

const MOST_ROWS = 2000;
const TIMED = ["overall", "passes", "labels", "pipelines", "commands"];
const SIZED = ["memory", "resources"];

const LIMITS: Choices = [
  ["", "None"],
  ...["1", "2", "5", "10", "20"].map((percent) => [percent, `${percent}%`] as const),
];

const TONES: Record<string, string> = {
  slower: "bad",
  larger: "bad",
  failed: "bad",
  faster: "good",
  smaller: "good",
  passed: "good",
  "maybe slower": "warning",
  appeared: "warning",
  undecided: "warning",
};

function toned(word: unknown): VNode {
  return <span style={{ color: `var(--${TONES[String(word)] ?? "muted"})` }}>{String(word)}</span>;
}

/** Every width is set, so that the tables line up. */
function customsOf(table: Table): Record<string, Custom> {
  const amounts = table.columns
    .filter(({ key }) => /^(base|new)_/.test(key))
    .map(({ key, unit }) => [key, { width: 92, render: (row: Row) => formatCell(row[key], unit) }]);
  return {
    name: { width: 300, render: (row) => row.name },
    outcome: { width: 120, render: (row) => toned(row.outcome) },
    ...Object.fromEntries(amounts),
    ...signedColumns(table, /^(change|effect)/),
  };
}

function ChangeTable({ table, chosen }: { table: Table; chosen: string | undefined }): VNode {
  const keyOf = (row: Row): string => `${table.key}:${row.name}`;
  return (
    <TableSection
      table={table}
      customs={customsOf(table)}
      isChosen={(row) => keyOf(row) === chosen}
      choosing={(row) => (TIMED.includes(table.key) ? { row: keyOf(row) } : undefined)}
    />
  );
}

/** The pass or pipeline that got slower by most, or else the whole. */
function mostTelling(report: Report | undefined): string | undefined {
  const [first] = ["passes", "pipelines", "overall"].flatMap((key) =>
    rowsOf(report, key)
      .filter(({ outcome }) => key === "overall" || /slower/.test(String(outcome)))
      .map(({ name }) => `${key}:${name}`),
  );
  return first;
}

export function Changes(): VNode {
  const { frames, all, gate, row } = place;
  const options = { run: "new", frames, all: Boolean(all), "fail-above": gate, limit: MOST_ROWS };
  const answer = useAnswer(addressOf("compare", options));
  const chosen = row ?? mostTelling(answer.report);
  const verdict = recordOf(answer.report, "gate");

  const tools = (
    <>
      <Switch name="all" label="Also what did not change" />
      <Choice name="gate" label="Fail above" choices={LIMITS} />
    </>
  );
  return (
    <Pane title="Changes" tools={tools}>
      {verdict && (
        <p class="verdict" role="status">
          <b>Gate {toned(verdict.verdict)}:</b> {verdict.reason}
        </p>
      )}
      {chosen && <Distribution of={chosen} />}
      <Answered answer={answer}>
        {(report) => (
          <>
            {[...TIMED, ...SIZED].map((key) => (
              <ChangeTable key={key} table={tableOf(report, key)} chosen={chosen} />
            ))}
            <TableSection table={tableOf(report, "runs")} />
          </>
        )}
      </Answered>
    </Pane>
  );
}
