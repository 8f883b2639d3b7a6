// The panel about whatever is selected.

import type { VNode } from "preact";
import { selectedSubject } from "../../state/selection";
import { CallDetails, EventDetails } from "./events";
import { PipelineDetails } from "./pipelines";
import { ResourceDetails } from "./resources";
import { ZoneDetails } from "./zones";

const PANELS = {
  event: EventDetails,
  call: CallDetails,
  zone: ZoneDetails,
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
