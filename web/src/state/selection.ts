// The selection that all panes share: a range of the run, and one subject.

import type { Row } from "../data/report";
import type { Options } from "../data/server";
import { type Changes, place, SUBJECTS } from "./place";
import { type Span, writeSpan } from "./span";

type SubjectKind = (typeof SUBJECTS)[number];

export interface Subject {
  kind: SubjectKind;
  id: string;
}

export function selectedSubject(): Subject | undefined {
  return subjectIn(place, ...SUBJECTS);
}

/** What the first of these columns that has a value links to. */
export function subjectIn(row: Row, ...kinds: SubjectKind[]): Subject | undefined {
  const kind = kinds.find((each) => row[each]);
  return kind && { kind, id: String(row[kind]) };
}

/** For a table whose rows are themselves subjects. */
export function byId(kind: SubjectKind): (row: Row) => Subject | undefined {
  return (row) => (row.id ? { kind, id: String(row.id) } : undefined);
}

export function isSelected(subject: Subject | undefined): boolean {
  return subject !== undefined && place[subject.kind] === subject.id;
}

export function selecting(subject: Subject | undefined): Changes {
  return Object.fromEntries(
    SUBJECTS.map((kind) => [kind, kind === subject?.kind ? subject.id : undefined]),
  );
}

const HOME_PANES: Record<SubjectKind, string> = {
  event: "timeline",
  call: "timeline",
  zone: "timeline",
  pipeline: "pipelines",
  resource: "resources",
};

/** Selects a subject in the pane that shows it best. */
export function revealing(subject: Subject): Changes {
  return { ...selecting(subject), pane: HOME_PANES[subject.kind], zoom: undefined };
}

export function choosingTime(span: Span | undefined): Changes {
  return { time: span && writeSpan(span), frames: undefined };
}

export function choosingFrames(frames: string | number | undefined): Changes {
  return { frames, time: undefined };
}

/** The timeline goes to the selection if there is one, so that is cleared. */
export function showingFrame(number: number): Changes {
  return { ...choosingFrames(number), ...selecting(undefined), pane: "timeline", zoom: undefined };
}

/** The options that confine a timing view to the chosen range. */
export function rangeOptions(): Options {
  const { frames, time, surface } = place;
  return { frames, time, surface };
}
