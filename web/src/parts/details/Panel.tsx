// What the details of every kind of subject are made of.

import "./details.css";
import type { ComponentChildren, VNode } from "preact";
import { capitalise, formatCell } from "../../data/format";
import type { Report, Row, Table } from "../../data/report";
import type { Answer } from "../../data/useView";
import { go, place } from "../../state/place";
import { revealing, type Subject, selecting } from "../../state/selection";
import { Link } from "../layout/controls";
import { type Fact, Facts } from "../layout/Figures";
import { Answered, Section } from "../layout/Pane";

interface Props {
  subject: Subject;
  title: unknown;
  answer: Answer;
  children: (report: Report) => ComponentChildren;
}

export function Panel({ subject, title, answer, children }: Props): VNode {
  const reveal = revealing(subject);
  const elsewhere = reveal.pane !== place.pane;
  return (
    <aside class="details" aria-label="Details">
      <div class="toolbar">
        <h1>{String(title ?? `${capitalise(subject.kind)} ${subject.id}`)}</h1>
        {(elsewhere || reveal.pane === "timeline") && (
          <button type="button" onClick={() => go(reveal)}>
            {elsewhere ? `Show in ${reveal.pane}` : "Zoom to it"}
          </button>
        )}
        <button
          type="button"
          class="quiet"
          aria-label="Close the details"
          onClick={() => go(selecting(undefined))}
        >
          ×
        </button>
      </div>
      <div class="content">
        <Answered answer={answer}>{children}</Answered>
      </div>
    </aside>
  );
}

/** A link that selects something else, or nothing if there is no id. */
export function linkToSubject(kind: Subject["kind"], id: unknown, name: unknown): VNode | null {
  return id ? (
    <Link to={selecting({ kind, id: String(id) })}>{String(name ?? `${kind} ${id}`)}</Link>
  ) : null;
}

export function FactsSection({ title, facts }: { title: string; facts: Fact[] }): VNode | null {
  return facts.some(([, value]) => value) ? (
    <Section title={title}>
      <Facts facts={facts} />
    </Section>
  ) : null;
}

export function pairsOf(rows: Row[]): Fact[] {
  return rows.map((row) => [String(row.key), row.value]);
}

/** A table too wide for the panel: each of its rows as a list of facts. */
export function RowSections({ table, title }: { table: Table; title: string }): VNode {
  const columns = table.columns.filter((column) => column.title);
  return (
    <>
      {table.rows.map((row, index) => (
        <FactsSection
          key={index}
          title={table.rows.length > 1 ? `${title} ${index + 1}` : title}
          facts={columns.map(({ key, title: name, unit }) => [
            name ?? key,
            key.endsWith("name") && row.resource
              ? linkToSubject("resource", row.resource, row[key])
              : formatCell(row[key], unit),
          ])}
        />
      ))}
    </>
  );
}
