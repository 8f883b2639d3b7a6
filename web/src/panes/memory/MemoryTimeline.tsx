// GPU memory along the run. A click makes a snapshot, which is kept beside the trace.

import type { VNode } from "preact";
import { type Row, rowsOf } from "../../data/report";
import { wholeRun } from "../../data/trace";
import { useView } from "../../data/useView";
import { Answered, Failed } from "../../parts/layout/Pane";
import { MemoryPane, type Snapshot } from "../../parts/memory/points";
import type { Line } from "../../parts/plot/chart";
import { plotWindow, WholeRunButton, zoomPlots } from "../../parts/plot/window";
import { TableSection } from "../../parts/table/TableSection";
import { go, place } from "../../state/place";
import { type Span, windowOptions, writeSpan } from "../../state/span";
import { colourOfKind, hue } from "../../state/theme";
import { UsagePlot } from "./UsagePlot";
import { useSnapshotList } from "./useSnapshotList";

const SAMPLES = 500;

function markerOf({ time_ns, name, point }: Snapshot): Line {
  const { at, base } = place;
  return { at: time_ns, label: name, colour: point === at || point === base ? "text" : "muted" };
}

function Actions({ row, remove }: { row: Row; remove: () => void }): VNode {
  const point = String(row.point);
  const button = (title: string, act: () => void): VNode => (
    <button
      type="button"
      class="quiet"
      onClick={(event) => {
        event.stopPropagation();
        act();
      }}
    >
      {title}
    </button>
  );
  return (
    <>
      {button("Open", () => go({ pane: "heaps", at: point }))}
      {button(place.base === point ? "✓ Base" : "Use as base", () => go({ base: point }))}
      {row.source === "viewer" && button("Remove", remove)}
    </>
  );
}

export function MemoryTimeline(): VNode {
  const span = plotWindow() ?? wholeRun();
  const usage = useView("memory_usage", { ...windowOptions(span), samples: SAMPLES });
  const { table, snapshots, failure, add, remove } = useSnapshotList();

  const shared = {
    span,
    markers: snapshots.map(markerOf),
    onClick: add,
    onDrag: (dragged: Span) => go({ window: writeSpan(dragged) }),
    onZoom: zoomPlots,
  };
  const tools = (
    <>
      <span class="muted">Click to make a snapshot, or drag to zoom</span>
      <WholeRunButton />
    </>
  );
  return (
    <MemoryPane title="Memory timeline" tools={tools}>
      <Answered answer={usage}>
        {(report) => (
          <>
            <UsagePlot
              {...shared}
              title="Allocated, by heap"
              rows={rowsOf(report, "heap_usage")}
              keys={{ series: "heap", name: "name", bytes: "allocated_bytes" }}
              colourOf={(_, index) => hue(index)}
            />
            <UsagePlot
              {...shared}
              title="Resources, by kind"
              rows={rowsOf(report, "kind_usage")}
              keys={{ series: "kind", name: "kind", bytes: "bytes" }}
              colourOf={colourOfKind}
            />
          </>
        )}
      </Answered>
      {failure && <Failed failure={failure} />}
      <TableSection
        title="Snapshots"
        table={table}
        customs={{
          actions: {
            width: 240,
            render: (row) => <Actions row={row} remove={() => remove(row)} />,
          },
        }}
        isChosen={(row) => row.point === place.at}
        choosing={(row) => ({ at: String(row.point) })}
        opening={(row) => ({ pane: "heaps", at: String(row.point) })}
      />
    </MemoryPane>
  );
}
