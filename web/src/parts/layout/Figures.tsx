// Single records, shown as cards or as a list of facts.

import type { ComponentChildren, VNode } from "preact";
import { formatCell } from "../../data/format";
import type { Table } from "../../data/report";
import type { Colour } from "../../state/theme";

/** A name and its value. One without a value is not shown. */
export type Fact = [name: string, value: ComponentChildren];

/** The titled cells of a table's first row. */
export function factsOf(table: Table): Fact[] {
  return table.columns.flatMap(({ key, title, unit }): Fact[] =>
    title ? [[title, formatCell(table.rows[0]?.[key], unit)]] : [],
  );
}

/** Flags such as `SAMPLED|STORAGE` wrap between their words. */
function breakable(text: string): ComponentChildren {
  return text
    .split(/(?<=\|)/)
    .flatMap((part, index) => (index ? [<wbr key={index} />, part] : [part]));
}

function List({ facts, look }: { facts: Fact[]; look: string }): VNode | null {
  const known = facts.filter(([, value]) => value);
  return known.length ? (
    <dl class={look}>
      {known.map(([name, value], index) => (
        <div key={index}>
          <dt>{name}</dt>
          <dd>{typeof value === "string" ? breakable(value) : value}</dd>
        </div>
      ))}
    </dl>
  ) : null;
}

export function Cards({ facts }: { facts: Fact[] }): VNode {
  return <List facts={facts} look="cards" />;
}

export function Facts({ facts }: { facts: Fact[] }): VNode {
  return <List facts={facts} look="facts" />;
}

export function Swatch({ colour }: { colour: Colour }): VNode {
  return <span class="swatch" style={{ background: `var(--${colour})` }} />;
}

export function Legend({ entries }: { entries: [name: string, colour: Colour][] }): VNode {
  return (
    <span class="legend">
      {entries.map(([name, colour]) => (
        <span key={name}>
          <Swatch colour={colour} />
          {name}
        </span>
      ))}
    </span>
  );
}
