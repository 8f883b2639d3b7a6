// CPU threads and GPU queues over time, under the whole run.

import type { VNode } from "preact";
import { formatDuration } from "../../data/format";
import { rowsOf } from "../../data/report";
import { traceHas, wholeRun } from "../../data/trace";
import { useRange } from "../../data/useRange";
import { useView } from "../../data/useView";
import { useZone } from "../../parts/details/zones";
import { Choice, type Choices } from "../../parts/layout/controls";
import { Empty, Pane } from "../../parts/layout/Pane";
import { SurfaceChoice } from "../../parts/layout/SurfaceChoice";
import type { Sample } from "../../parts/plot/samples";
import { go, place } from "../../state/place";
import { lengthOf, writeSpan } from "../../state/span";
import { Navigator } from "./Navigator";
import { Tracks } from "./Tracks";
import { useViewport } from "./useViewport";

const NAVIGATOR_SAMPLES = 600;

const COLOURINGS: Choices = [
  ["", "Name"],
  ["kind", "Kind"],
];

const DISPLAYS: Choices = [
  ["", "Detected"],
  ["off", "Hidden"],
  ...["30", "60", "75", "90", "120", "144", "165", "240"].map((hz) => [hz, `${hz} Hz`] as const),
];

export function TimelinePane(): VNode {
  const { event, call, zone, surface } = place;
  const linked = useView(event || call ? "links" : undefined, { event, call });
  const zoned = useZone(zone);
  const links = zone ? zoned : linked;
  const range = useRange();
  const overview = useView("overview", { width: NAVIGATOR_SAMPLES, surface });
  const samples = overview.current ? rowsOf<Sample>(overview.report, "samples") : undefined;
  const span = useViewport({ links, range, samples });

  if (!traceHas("event", "call", "zone", "frame")) {
    return (
      <Pane title="Timeline">
        <Empty
          cause="This trace has no timing."
          cure="Record some with: strobo record -- PROGRAM"
        />
      </Pane>
    );
  }

  const tools = (
    <>
      {span && <span class="muted">{formatDuration(lengthOf(span))} in view</span>}
      <SurfaceChoice />
      <Choice name="colour" label="Colour by" choices={COLOURINGS} />
      {traceHas("frame") && <Choice name="refresh" label="Vsync" choices={DISPLAYS} />}
      <button type="button" onClick={() => go({ zoom: writeSpan(wholeRun()) })}>
        Whole run
      </button>
    </>
  );
  return (
    <Pane title="Timeline" tools={tools}>
      <Navigator samples={rowsOf<Sample>(overview.report, "samples")} shown={span} />
      {span && <Tracks span={span} links={links.report} shaded={range.span} />}
    </Pane>
  );
}
