// One of a report's tables under its title: sortable, copyable and tied to the shared selection.

import type { ComponentChildren, VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { capitalise, formatCount } from "../../data/format";
import type { Row, Table } from "../../data/report";
import { adjust, type Changes, go, place } from "../../state/place";
import { isSelected, revealing, type Subject, selecting, subjectIn } from "../../state/selection";
import { Cards, Facts, factsOf } from "../layout/Figures";
import { Section } from "../layout/Pane";
import { copyRows } from "./clipboard";
import { type Custom, type Field, fieldsOf, type Order, sortRows } from "./fields";
import { Grid, type GridProps } from "./Grid";

const DEFAULT_HEIGHT = 10;
const CONFIRMATION_MS = 1200;

interface Props extends Partial<Pick<GridProps, "isChosen" | "onKey">> {
  table: Table;
  title?: string;
  tools?: ComponentChildren;
  /** The most rows to show at once, or "fill" for all the height that the pane has left. */
  height?: number | "fill";
  /** For rows whose order has a meaning. */
  unsorted?: boolean;
  customs?: Record<string, Custom>;
  /** What a row stands for; by default, whatever it links to. */
  subject?: (row: Row) => Subject | undefined;
  /** Where a click or an arrow key leads; by default it selects the subject. */
  choosing?: (row: Row) => Changes | undefined;
  /** Where a double click or Enter leads; by default to the pane that shows the subject best. */
  opening?: (row: Row) => Changes | undefined;
}

function linkedSubject(row: Row): Subject | undefined {
  return subjectIn(row, "event", "call", "resource", "pipeline");
}

function CopyButton({ copy }: { copy: () => Promise<void> }): VNode {
  const [outcome, setOutcome] = useState<string>();
  async function onClick(): Promise<void> {
    setOutcome(
      await copy().then(
        () => "Copied",
        () => "The browser refused",
      ),
    );
    setTimeout(() => setOutcome(undefined), CONFIRMATION_MS);
  }
  return (
    <button type="button" class="quiet" onClick={onClick}>
      {outcome ?? "Copy"}
    </button>
  );
}

/** A table's order is in the address, as `sort.KEY=COLUMN` or `sort.KEY=-COLUMN`. */
function orderOf(text: string | undefined): Order | undefined {
  return text ? { key: text.replace(/^-/, ""), descending: text.startsWith("-") } : undefined;
}

/** Numbers start with the largest and text with A; a third click restores the view's order. */
function nextOrder(text: string | undefined, field: Field): string | undefined {
  const cycle = field.numeric ? [`-${field.key}`, field.key] : [field.key, `-${field.key}`];
  return cycle[cycle.indexOf(text ?? "") + 1];
}

export function countOf({ rows, omitted }: Table): string {
  const shown = formatCount(rows.length);
  return omitted ? `first ${shown} of ${formatCount(rows.length + omitted)}` : shown;
}

function RowsSection(props: Props & { title: string }): VNode {
  const { table, title, height = DEFAULT_HEIGHT, subject = linkedSubject } = props;
  const sortKey = `sort.${table.key}`;
  const sorting = place[sortKey];
  const rows = useMemo(() => sortRows(table.rows, orderOf(sorting)), [table.rows, sorting]);
  const fields = useMemo(
    () => fieldsOf(table, props.customs),
    [table.rows, props.customs, place.units],
  );

  function ofSubject(changesFor: (subject: Subject) => Changes): (row: Row) => Changes | undefined {
    return (row) => {
      const found = subject(row);
      return found && changesFor(found);
    };
  }
  const { choosing = ofSubject(selecting), opening = ofSubject(revealing) } = props;

  // Running down a list by key is one step for Back.
  const choose = (row: Row, byKey: boolean): void => (byKey ? adjust : go)(choosing(row) ?? {});
  const open = (row: Row): void => go(opening(row) ?? {});

  const tools = (
    <>
      {props.tools}
      <CopyButton copy={() => copyRows(fields, rows)} />
    </>
  );
  const sort = (field: Field): void => go({ [sortKey]: nextOrder(sorting, field) });
  return (
    <Section title={title} remark={countOf(table)} tools={tools} fill={height === "fill"}>
      <Grid
        label={title}
        fields={fields}
        rows={rows}
        height={height === "fill" ? undefined : height}
        order={orderOf(sorting)}
        onSort={props.unsorted ? undefined : sort}
        isChosen={props.isChosen ?? ((row) => isSelected(subject(row)))}
        onChoose={choose}
        onOpen={open}
        onKey={props.onKey}
      />
    </Section>
  );
}

/** Shows nothing for a table without rows, unless it fills the pane and so holds its layout. */
export function TableSection(props: Props): VNode | null {
  const { table } = props;
  const title = props.title ?? table.title ?? capitalise(table.key.replaceAll("_", " "));
  if (table.rows.length === 0 && props.height !== "fill") {
    return null;
  }
  if (table.shape === "rows") {
    return <RowsSection {...props} title={title} />;
  }

  const Figures = table.shape === "record" ? Cards : Facts;
  return (
    <Section title={title} tools={props.tools}>
      <Figures facts={factsOf(table)} />
    </Section>
  );
}
