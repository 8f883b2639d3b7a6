// The events in view, under the tracks.

import type { VNode } from "preact";
import { tableOf, withColumns } from "../../data/report";
import { useView } from "../../data/useView";
import { Legend } from "../../parts/layout/Figures";
import { Notes } from "../../parts/layout/Pane";
import { TableSection } from "../../parts/table/TableSection";
import { byId } from "../../state/selection";

interface Props {
  time: string | undefined;
  /** What the tracks' vsync bars stand for, if they have any. */
  vsyncTitle: string | undefined;
}

const LISTED_EVENTS = 500;

const LISTED_COLUMNS = [
  ...["kind", "name", "label", "pipeline_name", "queue_name"],
  ...["frame_number", "start_ns", "duration_ns"],
];

export function EventList({ time, vsyncTitle }: Props): VNode {
  const { report } = useView(time && "events", { time, limit: LISTED_EVENTS });
  const legend = vsyncTitle && (
    <Legend
      entries={[
        [vsyncTitle, "good"],
        ["Missed", "bad"],
      ]}
    />
  );
  return (
    <>
      <TableSection
        title="Events in view"
        tools={legend}
        table={withColumns(tableOf(report, "events"), LISTED_COLUMNS)}
        height="fill"
        subject={byId("event")}
      />
      <Notes report={report} />
    </>
  );
}
