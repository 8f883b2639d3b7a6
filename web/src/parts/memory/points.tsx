// The moments at which memory is looked at: `at`, and `base` where two are compared.

import type { ComponentChildren, VNode } from "preact";
import { useEffect } from "preact/hooks";
import { rowsOf } from "../../data/report";
import { traceHas } from "../../data/trace";
import { useView } from "../../data/useView";
import { adjust, go, place } from "../../state/place";
import { Choice, type Choices } from "../layout/controls";
import { Empty, Pane } from "../layout/Pane";

export interface Snapshot {
  name: string;
  time_ns: number;
  source: "program" | "viewer";
  point: string;
}

const LANDMARKS: Choices = [
  ["start", "Start"],
  ["peak", "Peak"],
  ["end", "End"],
];

const NO_MEMORY = {
  cause: "This trace holds no GPU memory.",
  cure: "Allocations are part of every recording: strobo record -- PROGRAM",
};

/** The two points of a comparison. */
export function comparedPoints(): { from: string; to: string } {
  return { from: place.base ?? "start", to: place.at ?? "peak" };
}

function useSnapshots(): Snapshot[] {
  return rowsOf<Snapshot>(useView("snapshots").report, "snapshots");
}

function pointChoices(snapshots: Snapshot[], fallback: string): Choices {
  const named: Choices = snapshots.map(({ point, name }) => [point, name]);
  return [...LANDMARKS, ...named].map(([point, title]) => [point === fallback ? "" : point, title]);
}

export function PointChoice({ label = "At" }: { label?: string }): VNode {
  return <Choice name="at" label={label} choices={pointChoices(useSnapshots(), "peak")} />;
}

/** Until the user chooses, a trace with several snapshots has its first and last compared. */
export function ComparedChoices(): VNode {
  const snapshots = useSnapshots();
  useEffect(() => {
    if (snapshots.length > 1 && !place.base && !place.at) {
      adjust({ base: snapshots[0]?.point, at: snapshots.at(-1)?.point });
    }
  }, [snapshots.length]);

  function exchange(): void {
    const { from, to } = comparedPoints();
    go({ base: to === "start" ? undefined : to, at: from === "peak" ? undefined : from });
  }
  return (
    <>
      <Choice name="base" label="Base" choices={pointChoices(snapshots, "start")} />
      <PointChoice label="Later" />
      <button type="button" onClick={exchange}>
        Switch snapshots
      </button>
    </>
  );
}

interface Props {
  title: string;
  tools?: ComponentChildren;
  children: ComponentChildren;
}

/** A pane that says so if the trace has no memory to show. */
export function MemoryPane({ title, tools, children }: Props): VNode {
  const filled = traceHas("allocation", "resource");
  return (
    <Pane title={title} tools={filled && tools}>
      {filled ? children : <Empty {...NO_MEMORY} />}
    </Pane>
  );
}
