// Every pane, in the order of the navigation.

import type { FunctionComponent } from "preact";
import { traceFacts, traceHas } from "../data/trace";
import { Allocations } from "../panes/allocations/Allocations";
import { Barriers } from "../panes/barriers/Barriers";
import { Code } from "../panes/code/Code";
import { Shaders } from "../panes/code/Shaders";
import { Changes } from "../panes/compare/Changes";
import { ImagePairs } from "../panes/compare/ImagePairs";
import { Counters } from "../panes/counters/Counters";
import { Cpu } from "../panes/cpu/Cpu";
import { Delta } from "../panes/delta/Delta";
import { Expensive } from "../panes/expensive/Expensive";
import { Findings } from "../panes/findings/Findings";
import { Frames } from "../panes/frames/Frames";
import { Heaps } from "../panes/heaps/Heaps";
import { Images } from "../panes/images/Images";
import { Leaks } from "../panes/leaks/Leaks";
import { Live } from "../panes/live/Live";
import { MemoryTimeline } from "../panes/memory/MemoryTimeline";
import { Occupancy } from "../panes/occupancy/Occupancy";
import { Overview } from "../panes/overview/Overview";
import { Pipelines } from "../panes/pipelines/Pipelines";
import { Rays } from "../panes/rays/Rays";
import { Resources } from "../panes/resources/Resources";
import { Sql } from "../panes/sql/Sql";
import { StateChanges } from "../panes/state/StateChanges";
import { System } from "../panes/system/System";
import { Targets } from "../panes/targets/Targets";
import { TimelinePane } from "../panes/timeline/TimelinePane";
import { Idle } from "../panes/training/Idle";
import { Operators } from "../panes/training/Operators";
import { Ranks } from "../panes/training/Ranks";
import { Tree } from "../panes/tree/Tree";
import { ResourceMap } from "../panes/treemap/ResourceMap";
import { place } from "../state/place";

interface PaneEntry {
  /** Its name in the address. */
  key: string;
  title: string;
  Content: FunctionComponent;
}

const OVERVIEW: PaneEntry = { key: "overview", title: "Overview", Content: Overview };

const RECORDING: PaneEntry[] = [{ key: "live", title: "Live", Content: Live }];

const COMPARING: PaneEntry[] = [
  { key: "changes", title: "Changes", Content: Changes },
  { key: "pairs", title: "Side by side", Content: ImagePairs },
];

const PANE_GROUPS: Record<string, PaneEntry[]> = {
  Timing: [
    OVERVIEW,
    { key: "findings", title: "Findings", Content: Findings },
    { key: "timeline", title: "Timeline", Content: TimelinePane },
    { key: "tree", title: "Event tree", Content: Tree },
    { key: "expensive", title: "Most expensive", Content: Expensive },
    { key: "frames", title: "Across frames", Content: Frames },
    { key: "counters", title: "Counters", Content: Counters },
    { key: "cpu", title: "CPU", Content: Cpu },
    { key: "barriers", title: "Barriers", Content: Barriers },
    { key: "state", title: "State changes", Content: StateChanges },
    { key: "targets", title: "Targets", Content: Targets },
    { key: "pipelines", title: "Pipelines", Content: Pipelines },
    { key: "images", title: "Images", Content: Images },
  ],
  Compute: [
    { key: "idle", title: "Idle GPU", Content: Idle },
    { key: "operators", title: "Operators", Content: Operators },
    { key: "ranks", title: "Ranks", Content: Ranks },
  ],
  "Inside shaders": [
    { key: "shaders", title: "Shaders", Content: Shaders },
    { key: "code", title: "Code", Content: Code },
    { key: "occupancy", title: "Occupancy", Content: Occupancy },
    { key: "rays", title: "Ray tracing", Content: Rays },
  ],
  Memory: [
    { key: "memory", title: "Memory timeline", Content: MemoryTimeline },
    { key: "heaps", title: "Heaps", Content: Heaps },
    { key: "treemap", title: "Treemap", Content: ResourceMap },
    { key: "allocations", title: "Allocations", Content: Allocations },
    { key: "resources", title: "Resources", Content: Resources },
    { key: "delta", title: "Snapshot delta", Content: Delta },
    { key: "leaks", title: "Leaks", Content: Leaks },
  ],
  Trace: [
    { key: "system", title: "System", Content: System },
    { key: "sql", title: "SQL", Content: Sql },
  ],
};

export function paneGroups(): Record<string, PaneEntry[]> {
  if (traceFacts()?.live) {
    return { Recording: RECORDING, ...PANE_GROUPS };
  }
  return traceFacts()?.compared ? { Compare: COMPARING, ...PANE_GROUPS } : PANE_GROUPS;
}

export function allPanes(): PaneEntry[] {
  return Object.values(paneGroups()).flat();
}

/** Two runs open on what changed, and a trace that holds memory and no timing on its memory. */
function firstPane(): string | undefined {
  if (traceFacts()?.live) {
    return "live";
  }
  if (traceFacts()?.compared) {
    return "changes";
  }
  return traceHas("allocation") && !traceHas("event", "call") ? "memory" : undefined;
}

export function openPane(): PaneEntry {
  const key = place.pane ?? firstPane();
  return allPanes().find((pane) => pane.key === key) ?? OVERVIEW;
}
