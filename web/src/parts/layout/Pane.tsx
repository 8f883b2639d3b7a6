// The frame that every pane has, and what stands in for content that is missing.

import "./layout.css";
import type { ComponentChildren, VNode } from "preact";
import { capitalise } from "../../data/format";
import type { Failure, Report } from "../../data/report";
import type { Answer } from "../../data/useView";

interface PaneProps {
  title: string;
  tools?: ComponentChildren;
  children: ComponentChildren;
}

export function Pane({ title, tools, children }: PaneProps): VNode {
  return (
    <main class="pane">
      <div class="toolbar">
        <h1>{title}</h1>
        {tools}
      </div>
      <div class="content">{children}</div>
    </main>
  );
}

interface SectionProps extends Omit<PaneProps, "title"> {
  title: string;
  /** Said quietly after the title. */
  remark?: string;
  /** Takes the height that the pane has left. */
  fill?: boolean;
}

export function Section({ title, remark, tools, fill, children }: SectionProps): VNode {
  return (
    <section class={fill ? "section fill" : "section"} aria-label={title}>
      <header>
        <h2>{title}</h2>
        {remark && <span class="muted">{remark}</span>}
        <span class="tools">{tools}</span>
      </header>
      {children}
    </section>
  );
}

export function Columns({ children }: { children: ComponentChildren }): VNode {
  return <div class="columns">{children}</div>;
}

export function Empty({ cause, cure }: Failure): VNode {
  return (
    <div class="empty" role="status">
      <h2>{cause}</h2>
      <p class="muted">{cure}</p>
    </div>
  );
}

/** The server's causes are written to follow "strobo: ", and some begin with a file's name. */
export function Failed({ failure }: { failure: Failure }): VNode {
  const { cause, cure } = failure;
  return <Empty cause={/^[a-z]+ /.test(cause) ? capitalise(cause) : cause} cure={cure} />;
}

export function Notes({ report }: { report: Report | undefined }): VNode | null {
  return report?.notes.length ? (
    <div class="notes" role="note">
      {report.notes.map((note) => (
        <p key={note}>{note}</p>
      ))}
    </div>
  ) : null;
}

interface AnsweredProps {
  answer: Answer;
  /** What to say instead, if the table of that key has no rows. */
  unless?: Failure & { table: string };
  children: (report: Report) => ComponentChildren;
}

/** The content for an answer with its notes, or else why there is none. */
export function Answered({ answer, unless, children }: AnsweredProps): VNode | null {
  const { report, failure } = answer;
  if (!report) {
    return failure ? <Failed failure={failure} /> : null;
  }

  const filled = report.tables.some(({ key, rows }) => key === unless?.table && rows.length);
  const notes = report.notes.filter((note) => note !== unless?.cause);
  return (
    <>
      {unless && !filled ? <Empty {...unless} /> : children(report)}
      <Notes report={{ ...report, notes }} />
    </>
  );
}
