// One row's times on both sides, as two histograms on one scale.

import type { VNode } from "preact";
import { formatCell } from "../../data/format";
import { rowsOf, tableOf } from "../../data/report";
import { addressOf } from "../../data/server";
import { useAnswer } from "../../data/useView";
import { Legend } from "../../parts/layout/Figures";
import { Columns, Section } from "../../parts/layout/Pane";
import { Bars } from "../../parts/plot/Histogram";
import { TableSection } from "../../parts/table/TableSection";
import { place } from "../../state/place";

interface Bin {
  from_ns: number;
  to_ns: number;
  base_share: number | null;
  new_share: number | null;
}

function Histograms({ bins }: { bins: Bin[] }): VNode {
  const columns = bins.map(({ from_ns, to_ns, base_share, new_share }) => {
    const bars = [
      { kind: "base", amount: base_share ?? 0 },
      { kind: "new", amount: new_share ?? 0 },
    ];
    const facts = bars.map(({ kind, amount }) => `${kind} ${formatCell(amount, "share")}`);
    return { from_ns, to_ns, bars, facts: facts.join(", ") };
  });
  return <Bars columns={columns} labels={5} />;
}

/** `of` is a table's key, a colon and a row's name. */
export function Distribution({ of }: { of: string }): VNode | null {
  const options = { run: "new", frames: place.frames, distribution: of, limit: 1 };
  const { report } = useAnswer(addressOf("compare", options));
  const spread = tableOf(report, "spread");
  const legend = (
    <Legend
      entries={[
        ["Base", "hue-0"],
        ["New", "hue-2"],
      ]}
    />
  );
  return spread.title ? (
    <div class="distribution">
      <Columns>
        <Section title="Distribution" remark={spread.title} tools={legend}>
          <Histograms bins={rowsOf<Bin>(report, "distribution")} />
        </Section>
        <TableSection title="Spread" table={spread} unsorted />
      </Columns>
    </div>
  ) : null;
}
