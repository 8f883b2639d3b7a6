// Beside the code: the shader's figures, added up in other ways than by line.

import type { ComponentChildren, VNode } from "preact";
import { formatCell } from "../../data/format";
import { type Report, type Row, rowsOf, tableOf, withColumns } from "../../data/report";
import { FactsSection } from "../../parts/details/Panel";
import { Link } from "../../parts/layout/controls";
import { type Fact, factsOf } from "../../parts/layout/Figures";
import { Section } from "../../parts/layout/Pane";
import type { Changes } from "../../state/place";
import type { Definition } from "./lines";

const LEAST_STALL_SHARE = 0.0005;

const SHADER_FACTS = [
  ...["share", "basis", "samples", "invocations", "active_lanes"],
  ...["rays", "ray_queries", "inline_rays"],
];

interface RankingProps {
  report: Report;
  table: string;
  /** What its shares are, for the heading. */
  basis?: unknown;
  name: (row: Row) => ComponentChildren;
  /** More about a row, in a line under it. */
  details?: string[];
}

function Ranking({ report, table: key, basis, name, details = [] }: RankingProps): VNode | null {
  const table = tableOf(report, key);
  const more = withColumns(table, details);
  const describe = (row: Row): string =>
    factsOf({ ...more, rows: [row] })
      .flatMap(([title, value]) => (value ? `${title} ${value}` : []))
      .join(" · ");

  return table.rows.length ? (
    <Section title={table.title ?? key} remark={basis ? String(basis) : undefined}>
      <ol class="ranking">
        {table.rows
          .filter((row) => key !== "stalls" || Number(row.share) >= LEAST_STALL_SHARE)
          .map((row, index) => (
            <li key={index} style={{ backgroundSize: `${Number(row.share) * 100}% 2px` }}>
              <span>{name(row)}</span>
              <b>{formatCell(row.share, "share")}</b>
              {describe(row) && <small>{describe(row)}</small>}
            </li>
          ))}
      </ol>
    </Section>
  ) : null;
}

interface Props {
  report: Report;
  form: string | undefined;
  definitions: Map<string, Definition>;
}

export function Totals({ report, form, definitions }: Props): VNode {
  const basisOf = (key: string): unknown => rowsOf(report, key)[0]?.basis;
  const placeOf = ({ name, position }: Row): Changes | undefined => {
    const found = definitions.get(String(name));
    return form === "spirv"
      ? { line: Number(position) + 1 }
      : found && { file: found.file, line: found.line };
  };
  const linked = (row: Row): ComponentChildren => {
    const to = placeOf(row);
    return to ? <Link to={to}>{row.name}</Link> : row.name;
  };
  const statistics = rowsOf(report, "statistics");
  const figuresOf = (executable: unknown): Fact[] =>
    statistics.flatMap((row): Fact[] =>
      row.executable === executable ? [[String(row.name), row.value]] : [],
    );

  return (
    <aside class="totals" aria-label="Totals">
      <FactsSection
        title="Whole shader"
        facts={factsOf(withColumns(tableOf(report, "shader"), SHADER_FACTS))}
      />
      <Ranking
        report={report}
        table="hot"
        basis={basisOf("hot")}
        name={({ line, text }) => (
          <Link to={{ line: Number(line) }}>
            <span class="muted">{line}</span> <code>{String(text).trim()}</code>
          </Link>
        )}
      />
      <Ranking report={report} table="stalls" basis="sampled" name={(row) => row.reason} />
      <Ranking
        report={report}
        table="classes"
        basis={basisOf("classes")}
        name={(row) => row.class}
      />
      <Ranking
        report={report}
        table="functions"
        basis="with callees, estimated"
        name={linked}
        details={["own_share", "calls", "active_lanes"]}
      />
      {[...new Set(statistics.map(({ executable }) => executable))].map((executable) => (
        <FactsSection
          key={executable}
          title={executable ? `Compiled code: ${executable}` : "Compiled code"}
          facts={figuresOf(executable)}
        />
      ))}
      <FactsSection title="Disturbance" facts={factsOf(tableOf(report, "disturbance"))} />
    </aside>
  );
}
