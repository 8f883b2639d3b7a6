// One row's times on both sides, as two histograms on one scale.

import type { VNode } from "preact";
import { formatCell, formatDuration } from "../../data/format";
import { rowsOf, tableOf } from "../../data/report";
import { addressOf } from "../../data/server";
import { useAnswer } from "../../data/useView";
import { Legend } from "../../parts/layout/Figures";
import { Columns, Section } from "../../parts/layout/Pane";
import { TableSection } from "../../parts/table/TableSection";
import { place } from "../../state/place";

interface Bin {
  from_ns: number;
  to_ns: number;
  base_share: number | null;
  new_share: number | null;
}

const BINS_PER_LABEL = 8;

function describe({ from_ns, to_ns, base_share, new_share }: Bin): string {
  const [base, later] = [base_share, new_share].map((share) => formatCell(share ?? 0, "share"));
  return `${formatDuration(from_ns)} to ${formatDuration(to_ns)}: base ${base}, new ${later}`;
}

function Histograms({ bins }: { bins: Bin[] }): VNode {
  const most = Math.max(...bins.flatMap((bin) => [bin.base_share ?? 0, bin.new_share ?? 0]));
  const tall = (share: number | null): { height: string } => ({
    height: `${((share ?? 0) / most) * 100}%`,
  });
  return (
    <div class="histograms">
      {bins.map((bin, index) => (
        <div key={bin.from_ns} title={describe(bin)}>
          <div>
            <span class="base" style={tall(bin.base_share)} />
            <span class="new" style={tall(bin.new_share)} />
          </div>
          {index % BINS_PER_LABEL === 0 && formatDuration(bin.from_ns)}
        </div>
      ))}
    </div>
  );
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
