// Where the program's threads spent the chosen range.

import type { VNode } from "preact";
import { rowsOf, tableOf } from "../../data/report";
import { useView } from "../../data/useView";
import { Search } from "../../parts/layout/controls";
import { Legend } from "../../parts/layout/Figures";
import { Answered, Columns, Pane, Section } from "../../parts/layout/Pane";
import { TableSection } from "../../parts/table/TableSection";
import { place, toggling } from "../../state/place";
import { choosingTime, rangeOptions } from "../../state/selection";
import { spanIn } from "../../state/span";
import { FLAME_LEGEND, type FlameBox, FlameGraph } from "./FlameGraph";

const ROWS = 200;

export function Cpu(): VNode {
  const { thread } = place;
  const options = { ...rangeOptions(), limit: ROWS };
  const all = useView("cpu", options);
  const chosen = useView(thread && "cpu", { ...options, thread });
  const flame = useView("flame", { ...rangeOptions(), thread });

  return (
    <Pane title="CPU" tools={all.report && <Search />}>
      <Answered answer={all}>
        {(report) => (
          <>
            <Section title="Flame graph" tools={<Legend entries={FLAME_LEGEND} />}>
              <FlameGraph boxes={rowsOf<FlameBox>(flame.report, "flame")} />
            </Section>
            <TableSection table={tableOf(chosen.report ?? report, "functions")} height={8} />
            <Columns>
              <TableSection
                table={tableOf(report, "threads")}
                isChosen={(row) => String(row.tid) === thread}
                choosing={({ tid }) => toggling("thread", String(tid))}
              />
              <TableSection
                table={tableOf(report, "gaps")}
                choosing={(gap) => choosingTime(spanIn(gap))}
              />
            </Columns>
          </>
        )}
      </Answered>
    </Pane>
  );
}
