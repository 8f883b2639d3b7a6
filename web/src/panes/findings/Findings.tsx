// What is worth fixing, ranked, each with a link to the place.

import "./findings.css";
import type { VNode } from "preact";
import { type Row, rowsOf } from "../../data/report";
import { useView } from "../../data/useView";
import { Link } from "../../parts/layout/controls";
import { Answered, Pane } from "../../parts/layout/Pane";
import { surrounding } from "../../parts/timeline/framing";
import type { Changes } from "../../state/place";
import { rangeOptions, selecting, subjectIn } from "../../state/selection";
import { spanIn } from "../../state/span";

const CLEAN = {
  table: "findings",
  cause: "Nothing stands out.",
  cure: "No starved GPU, blocked CPU, mid-frame compile, needless barrier, unread target or growing memory was found.",
};

/** The pane that shows a view. For all others the timeline shows the place best. */
const PANES = new Map<unknown, Changes>([
  ["barriers", { pane: "barriers", needless: "on" }],
  ["cpu", { pane: "cpu" }],
  ["idle", { pane: "idle" }],
  ["targets", { pane: "targets" }],
  ["leaks", { pane: "leaks", mode: "run" }],
]);

function placeOf(finding: Row): Changes {
  const span = spanIn(finding);
  return {
    ...selecting(subjectIn(finding, "resource", "event", "call", "pipeline")),
    ...(PANES.get(finding.view) ?? { pane: "timeline" }),
    zoom: span && surrounding(span),
  };
}

function Finding({ finding }: { finding: Row }): VNode {
  const target = placeOf(finding);
  return (
    <article class="finding">
      <span class="rank">{finding.rank}</span>
      <h2>{finding.title}</h2>
      <span class="cost">{finding.cost}</span>
      <p>{finding.evidence}</p>
      <p class="muted">{finding.advice}</p>
      <p>
        <Link to={target}>Show in {target.pane}</Link>
      </p>
    </article>
  );
}

export function Findings(): VNode {
  return (
    <Pane title="Findings">
      <Answered answer={useView("findings", rangeOptions())} unless={CLEAN}>
        {(report) =>
          rowsOf(report, "findings").map((finding) => (
            <Finding key={finding.rank} finding={finding} />
          ))
        }
      </Answered>
    </Pane>
  );
}
