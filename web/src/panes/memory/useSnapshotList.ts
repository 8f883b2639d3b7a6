// The trace's snapshots, and the making and removing of the viewer's own.

import { useRef, useState } from "preact/hooks";
import { type Failure, type Row, rowsOf, type Table, tableOf } from "../../data/report";
import { addressOf, type Options, request } from "../../data/server";
import { revision, useView } from "../../data/useView";
import type { Snapshot } from "../../parts/memory/points";
import { adjust, place } from "../../state/place";

interface SnapshotList {
  table: Table;
  snapshots: Snapshot[];
  /** Why the last change was refused. */
  failure: Failure | undefined;
  /** A double click, which gives one time twice, makes one snapshot. */
  add: (time: number) => void;
  remove: (row: Row) => void;
}

function unusedName(taken: string[]): string {
  let number = 1;
  while (taken.includes(`Snapshot ${number}`)) {
    number++;
  }
  return `Snapshot ${number}`;
}

export function useSnapshotList(): SnapshotList {
  const { report } = useView("snapshots");
  const snapshots = rowsOf<Snapshot>(report, "snapshots");
  const [failure, setFailure] = useState<Failure>();

  // Times by name. The list lags behind the clicks.
  const made = useRef(new Map<string, number>()).current;

  async function change(method: string, options: Options): Promise<boolean> {
    const outcome = await request(addressOf("snapshot", options), method);
    setFailure(outcome.failure);
    revision.value++;
    return !outcome.failure;
  }

  async function add(time: number): Promise<void> {
    const time_ns = Math.round(time);
    if ([...made.values()].includes(time_ns)) {
      return;
    }

    const name = unusedName([...made.keys(), ...snapshots.map((each) => each.name)]);
    made.set(name, time_ns);
    if (!(await change("POST", { name, time_ns }))) {
      made.delete(name);
    }
  }

  function remove({ name, point }: Row): void {
    const unlessRemoved = (key: string): string | undefined =>
      place[key] === point ? undefined : place[key];
    adjust({ at: unlessRemoved("at"), base: unlessRemoved("base") });
    made.delete(String(name));
    void change("DELETE", { name });
  }

  return { table: tableOf(report, "snapshots"), snapshots, failure, add, remove };
}
