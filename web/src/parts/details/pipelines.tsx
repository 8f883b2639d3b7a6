// The details of a pipeline, and its state stage by stage.

import type { VNode } from "preact";
import { capitalise } from "../../data/format";
import { type Report, recordOf, rowsOf, tableOf } from "../../data/report";
import { useView } from "../../data/useView";
import type { Subject } from "../../state/selection";
import { Link } from "../layout/controls";
import { type Fact, Facts, factsOf } from "../layout/Figures";
import { FactsSection, Panel } from "./Panel";

interface Setting {
  stage: string | null;
  key: string;
  value: string | null;
  source: string | null;
}

interface Shader {
  stage: string;
  entry: string | null;
  hash: string | null;
}

function settingFact({ key, value, source }: Setting): Fact {
  const shown = (
    <>
      {value} {source === "dynamic" && <span class="muted">dynamic</span>}
    </>
  );
  return [key, shown];
}

export function Stages({ report }: { report: Report }): VNode {
  const settings = rowsOf<Setting>(report, "state");
  const shaders = rowsOf<Shader>(report, "shaders").map(
    ({ stage, entry, hash }): Fact => [stage, [entry, hash].filter(Boolean).join(" · ")],
  );
  return (
    <>
      <FactsSection title="Shaders" facts={shaders} />
      {[...new Set(settings.map(({ stage }) => stage))].map((stage) => (
        <FactsSection
          key={stage}
          title={capitalise(stage ?? "state")}
          facts={settings.filter((each) => each.stage === stage).map(settingFact)}
        />
      ))}
    </>
  );
}

export function PipelineDetails({ subject }: { subject: Subject }): VNode {
  const answer = useView("pipeline", { id: subject.id });
  return (
    <Panel subject={subject} answer={answer} title={recordOf(answer.report, "pipeline")?.name}>
      {(report) => (
        <>
          <Facts facts={factsOf(tableOf(report, "pipeline"))} />
          <Link to={{ pane: "expensive", using: subject.id }}>Its most expensive events</Link>
          <Stages report={report} />
        </>
      )}
    </Panel>
  );
}
