import { formatCell } from "../../data/format";
import { recordOf, rowsOf, tableOf } from "../../data/report";
import { traceHas } from "../../data/trace";
import { useView } from "../../data/useView";
import type { Vsync } from "../../parts/timeline/draw";
import { place } from "../../state/place";

const MOST_VSYNCS = 300;
const NONE: Vsync[] = [];

/** The vsyncs in a range and what they stand for; none where they are too many to tell apart. */
export function useVsyncs(time: string | undefined): { vsyncs: Vsync[]; title?: string } {
  const { refresh, surface } = place;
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

  const kind = display.estimated ? "Estimated vsync" : "Vsync";
  return {
    vsyncs: rowsOf<Vsync>(report, "vsyncs"),
    title: `${kind}, ${formatCell(display.refresh_hz, "real")} Hz`,
  };
}
