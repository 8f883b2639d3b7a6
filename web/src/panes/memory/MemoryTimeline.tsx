// GPU memory along the run. A click makes a snapshot, which is kept beside the trace.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type Failure, type Row, rowsOf, tableOf } from "../../data/report";
import { addressOf, type Options, request } from "../../data/server";
import { wholeRun } from "../../data/trace";
import { revision, useView } from "../../data/useView";
import { Answered, Failed } from "../../parts/layout/Pane";
import { MemoryPane, type Snapshot } from "../../parts/memory/points";
import type { Line } from "../../parts/plot/chart";
import { TableSection } from "../../parts/table/TableSection";
import { adjust, go, place } from "../../state/place";
import { confined, parseSpan, type Span, windowOptions, writeSpan } from "../../state/span";
import { colourOfKind, hue } from "../../state/theme";
import { UsagePlot } from "./UsagePlot";

const SAMPLES = 500;

function unusedName(snapshots: Snapshot[]): string {
  let number = 1;
  while (snapshots.some(({ name }) => name === `Snapshot ${number}`)) {
    number++;
  }
  return `Snapshot ${number}`;
}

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
  const zoomed = parseSpan(place.window);
  const span = zoomed ?? wholeRun();
  const usage = useView("memory_usage", { ...windowOptions(span), samples: SAMPLES });
  const listing = useView("snapshots");
  const snapshots = rowsOf<Snapshot>(listing.report, "snapshots");
  const [failure, setFailure] = useState<Failure>();

  async function change(method: string, options: Options): Promise<void> {
    setFailure((await request(addressOf("snapshot", options), method)).failure);
    revision.value++;
  }

  function remove({ name, point }: Row): void {
    const unless = (key: string): string | undefined =>
      place[key] === point ? undefined : place[key];
    adjust({ at: unless("at"), base: unless("base") });
    void change("DELETE", { name });
  }

  const shared = {
    span,
    markers: snapshots.map(markerOf),
    onClick: (time: number) =>
      change("POST", { name: unusedName(snapshots), time_ns: Math.round(time) }),
    onDrag: (dragged: Span) => go({ window: writeSpan(dragged) }),
    onZoom: (scaled: Span) => adjust({ window: writeSpan(confined(scaled, wholeRun())) }),
  };
  const tools = (
    <>
      <span class="muted">Click to make a snapshot, or drag to zoom</span>
      {zoomed && (
        <button type="button" onClick={() => go({ window: undefined })}>
          Whole run
        </button>
      )}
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
        table={tableOf(listing.report, "snapshots")}
        customs={{
          actions: {
            width: 240,
            render: (row) => <Actions row={row} remove={() => remove(row)} />,
          },
        }}
        isChosen={(row) => row.point === place.at}
        onChoose={(row) => go({ at: String(row.point) })}
        onOpen={(row) => go({ pane: "heaps", at: String(row.point) })}
      />
    </MemoryPane>
  );
}
