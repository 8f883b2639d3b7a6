import type { VNode } from "preact";
import { formatCell } from "../../data/format";
import { recordOf, rowsOf, tableOf } from "../../data/report";
import { traceHas } from "../../data/trace";
import { useView } from "../../data/useView";
import { Legend } from "../../parts/layout/Figures";
import type { Vsync } from "../../parts/timeline/draw";
import { place } from "../../state/place";

const MOST_VSYNCS = 300;
const NONE: Vsync[] = [];

/** The vsyncs in a range and what they stand for; none where they are too many to tell apart. */
export function useVsyncs(time: string | undefined): { vsyncs: Vsync[]; legend?: VNode } {
  const { refresh, surface } = place.value;
  const wanted = time && refresh !== "off" && traceHas("frame");
  const { report } = useView(wanted ? "vsync" : undefined, {
    time,
    refresh,
    surface,
    limit: MOST_VSYNCS,
  });
  const display = recordOf(report, "display");
  if (!display || tableOf(report, "vsyncs").omitted) {
    return { vsyncs: NONE };
  }

  const name = `${display.estimated ? "Estimated vsync" : "Vsync"}, ${formatCell(display.refresh_hz, "real")} Hz`;
  return {
    vsyncs: rowsOf<Vsync>(report, "vsyncs"),
    legend: (
      <Legend
        entries={[
          [name, "good"],
          ["Missed", "bad"],
        ]}
      />
    ),
  };
}
