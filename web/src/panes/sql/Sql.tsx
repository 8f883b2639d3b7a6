// Read-only SQL on the trace's tables.

import "./sql.css";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { tableOf } from "../../data/report";
import { addressOf } from "../../data/server";
import { opening } from "../../data/trace";
import { useAnswer } from "../../data/useView";
import { Answered, Pane, Section } from "../../parts/layout/Pane";
import { TableSection } from "../../parts/table/TableSection";
import { go, place } from "../../state/place";

const EXAMPLE = `SELECT label, count(*) AS passes, sum(duration_ns) / 1e6 AS ms
FROM event
WHERE kind = 'pass'
GROUP BY label
ORDER BY ms DESC`;

export function Sql(): VNode {
  const { sql } = place;
  const [draft, setDraft] = useState(sql ?? EXAMPLE);
  useEffect(() => setDraft(sql ?? EXAMPLE), [sql]);
  const answer = useAnswer(sql && addressOf("query", { sql }));

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      go({ sql: draft });
    }
  }

  const run = (
    <button type="button" onClick={() => go({ sql: draft })}>
      Run <span class="muted">Ctrl+Enter</span>
    </button>
  );
  return (
    <Pane title="SQL" tools={run}>
      <div class="console">
        <Section title="Query">
          <textarea
            aria-label="SQL"
            spellcheck={false}
            value={draft}
            onInput={(event) => setDraft(event.currentTarget.value)}
            onKeyDown={onKeyDown}
          />
        </Section>
        <TableSection
          title="Tables"
          table={tableOf(opening.value?.report, "schema")}
          height={7}
          choosing={(row) => ({ sql: `SELECT * FROM ${row.table} LIMIT 1000` })}
        />
      </div>
      <Answered answer={answer}>
        {(report) => <TableSection title="Result" table={tableOf(report, "rows")} height="fill" />}
      </Answered>
    </Pane>
  );
}
