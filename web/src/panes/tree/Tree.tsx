// A frame's events as a tree, grouped and coloured as the user likes.

import "./tree.css";
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { type Row, type Table, tableOf, withColumns } from "../../data/report";
import { useView } from "../../data/useView";
import { Choice, type Choices, Search } from "../../parts/layout/controls";
import { Swatch } from "../../parts/layout/Figures";
import { Answered, Pane } from "../../parts/layout/Pane";
import { Bar, type Custom } from "../../parts/table/fields";
import { TableSection } from "../../parts/table/TableSection";
import { place } from "../../state/place";
import { byId, rangeOptions } from "../../state/selection";
import type { Span } from "../../state/span";
import { type Colour, colourOfKind, colourOfValue } from "../../state/theme";

const MOST_EVENTS = 20_000;
const INDENT = 14;

const GROUPINGS: Choices = [
  ["", "Marker"],
  ["command_buffer", "Command buffer"],
  ["pipeline", "Pipeline"],
  ["state", "State"],
];

/** Each value is the column that decides the colour. */
const COLOURINGS: Choices = [
  ["", "Kind"],
  ["queue", "Queue"],
  ["label", "Marker"],
  ["pipeline", "Pipeline"],
  ["target", "Render target"],
  ["changed", "State change"],
];

const COLUMNS = ["name", "duration_ns", "kind", "pipeline_name", "draws", "elements", "instances"];

const NO_EVENTS = {
  table: "tree",
  cause: "No events match.",
  cure: "Widen the range or the search. Single draws are listed with: strobo record --detail draws",
};

function colourOf(row: Row): Colour {
  const column = place.colour;
  return column ? colourOfValue(row[column]) : colourOfKind(row.kind);
}

/** The rows come parents first, so what lies under a folded row is what follows it more deeply. */
function unfoldedRows(rows: Row[], folded: ReadonlySet<Row>): Row[] {
  let hiddenBelow = Number.POSITIVE_INFINITY;
  return rows.filter((row) => {
    if (Number(row.depth) > hiddenBelow) {
      return false;
    }
    hiddenBelow = folded.has(row) ? Number(row.depth) : Number.POSITIVE_INFINITY;
    return true;
  });
}

function extentOf(rows: Row[]): Span {
  const timed = rows.filter((row) => row.start_ns !== null);
  return {
    start: Math.min(...timed.map((row) => Number(row.start_ns))),
    end: Math.max(...timed.map((row) => Number(row.start_ns) + Number(row.duration_ns))),
  };
}

function whenColumn({ start, end }: Span): Custom {
  const shareOf = (time: number): number => (time - start) / Math.max(end - start, 1);
  return {
    title: "When",
    width: 240,
    least: 70,
    render: (row) =>
      typeof row.start_ns === "number" && (
        <Bar
          from={shareOf(row.start_ns)}
          to={shareOf(row.start_ns + Number(row.duration_ns))}
          colour={colourOf(row)}
        />
      ),
  };
}

function Branches({ table }: { table: Table }): VNode {
  const [folded, setFolded] = useState<ReadonlySet<Row>>(new Set());
  const rows = useMemo(() => unfoldedRows(table.rows, folded), [table, folded]);
  const extent = useMemo(() => extentOf(table.rows), [table]);

  function fold(row: Row, closed: boolean): void {
    setFolded(new Set(closed ? [...folded, row] : [...folded].filter((each) => each !== row)));
  }

  function branch(row: Row): VNode {
    function toggle(event: MouseEvent): void {
      event.stopPropagation();
      fold(row, !folded.has(row));
    }
    return (
      <span class="branch" style={{ paddingLeft: Number(row.depth) * INDENT }}>
        {row.children ? (
          <button
            type="button"
            class="quiet fold"
            tabIndex={-1}
            aria-label="Fold or unfold"
            aria-expanded={!folded.has(row)}
            onClick={toggle}
            onDblClick={(event) => event.stopPropagation()}
          >
            ▶
          </button>
        ) : (
          <span class="fold" />
        )}
        <Swatch colour={colourOf(row)} />
        <span class="name">{row.name ?? String(row.outline).trim()}</span>
      </span>
    );
  }

  const shown = withColumns(table, place.colour === "changed" ? [...COLUMNS, "changed"] : COLUMNS);
  const columns = shown.columns.map((column) => ({ ...column, title: column.title ?? column.key }));
  return (
    <TableSection
      title="Events"
      table={{ ...shown, columns, rows }}
      height="fill"
      unsorted
      subject={byId("event")}
      customs={{
        name: { title: "Event", width: 400, least: 260, render: branch },
        kind: { title: "Kind", render: (row) => <span class="muted">{row.kind}</span> },
        when: whenColumn(extent),
      }}
      onKey={(row, key) =>
        ["ArrowLeft", "ArrowRight"].includes(key) && fold(row, key === "ArrowLeft")
      }
    />
  );
}

export function Tree(): VNode {
  const { group, search } = place;
  const answer = useView("tree", { ...rangeOptions(), group, search, limit: MOST_EVENTS });
  const tools = (
    <>
      <Choice name="group" label="Group by" choices={GROUPINGS} />
      <Choice name="colour" label="Colour by" choices={COLOURINGS} />
      <Search />
    </>
  );
  return (
    <Pane title="Event tree" tools={tools}>
      <Answered answer={answer} unless={NO_EVENTS}>
        {(report) => <Branches table={tableOf(report, "tree")} />}
      </Answered>
    </Pane>
  );
}
