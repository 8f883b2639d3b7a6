// The panel about whatever is selected.

import type { VNode } from "preact";
import { selectedSubject } from "../../state/selection";
import { CallDetails, EventDetails } from "./events";
import { PipelineDetails } from "./pipelines";
import { ResourceDetails } from "./resources";

const PANELS = {
  event: EventDetails,
  call: CallDetails,
  pipeline: PipelineDetails,
  resource: ResourceDetails,
};

export function Details(): VNode | null {
  const subject = selectedSubject();
  if (!subject) {
    return null;
  }
  const Panel = PANELS[subject.kind];
  return <Panel subject={subject} />;
}
