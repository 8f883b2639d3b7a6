// The controls of the code pane.

import type { VNode } from "preact";
import { formatShare } from "../../data/format";
import type { Column } from "../../data/report";
import { Search } from "../../parts/layout/controls";
import { adjust, type Changes, go, place } from "../../state/place";

export interface ShaderRow {
  pipeline: number;
  number: number;
  pipeline_name: string | null;
  stage: string | null;
  share: number | null;
}

export interface ListingRow {
  form: string;
  name: string;
  share: number | null;
  shown: boolean;
}

/** What belongs to one listing, and so is left behind with it. */
const AFRESH: Changes = { form: undefined, file: undefined, line: undefined, token: undefined };

interface PickerProps {
  label: string;
  options: { title: string; share: number | null; chosen: boolean; to: Changes }[];
}

function Picker({ label, options }: PickerProps): VNode {
  return (
    <select
      aria-label={label}
      value={options.findIndex(({ chosen }) => chosen)}
      onChange={(event) => go({ ...AFRESH, ...options[Number(event.currentTarget.value)]?.to })}
    >
      {options.map(({ title, share }, index) => (
        <option key={index} value={index}>
          {share === null ? title : `${title} · ${formatShare(share)}`}
        </option>
      ))}
    </select>
  );
}

export function ShaderPicker({ all, shown }: { all: ShaderRow[]; shown: ShaderRow }): VNode {
  const isShown = (row: ShaderRow): boolean =>
    row.pipeline === shown.pipeline && row.number === shown.number;
  const options = (all.some(isShown) ? all : [shown, ...all]).map((row) => ({
    title: `${row.pipeline_name} · ${row.stage}`,
    share: row.share,
    chosen: isShown(row),
    to: { of: row.pipeline, shader: row.number },
  }));
  return <Picker label="Shader" options={options} />;
}

export function ListingPicker({ listings }: { listings: ListingRow[] }): VNode | null {
  const options = listings.map(({ form, name, share, shown }) => ({
    title: name.split("/").at(-1) || "Source",
    share,
    chosen: shown,
    to: { form, file: name },
  }));
  return options.length ? <Picker label="Listing" options={options} /> : null;
}

/** Enter goes to the next of the lines that were found, and at the end to the first. */
export function Finder({ hits }: { hits: number[] }): VNode {
  const current = Number(place.line ?? 0);
  const position = hits.indexOf(current) + 1;
  function next(event: Event): void {
    event.preventDefault();
    adjust({ line: hits.find((line) => line > current) ?? hits[0] ?? place.line });
  }
  return (
    <form class="control" onSubmit={next}>
      <Search />
      {place.search && (
        <output>{position ? `${position} of ${hits.length}` : `${hits.length} found`}</output>
      )}
    </form>
  );
}

/** The keys of the columns that the user has turned off. */
export function hiddenColumns(): string[] {
  return place.hide?.split(".") ?? [];
}

export function ColumnChoice({ columns }: { columns: Column[] }): VNode | null {
  const hidden = hiddenColumns();
  const toggle = (key: string): void => {
    const others = hidden.filter((each) => each !== key);
    adjust({ hide: (hidden.includes(key) ? others : [...others, key]).join(".") });
  };
  return columns.length ? (
    <details class="column-choice">
      <summary>Columns</summary>
      <div>
        {columns.map(({ key, title }) => (
          <label key={key} class="control">
            <input type="checkbox" checked={!hidden.includes(key)} onChange={() => toggle(key)} />
            {title}
          </label>
        ))}
      </div>
    </details>
  ) : null;
}
