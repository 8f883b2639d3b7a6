// One shader's code, with its time line by line.

import "./code.css";
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { type Column, type Report, recordOf, rowsOf, tableOf } from "../../data/report";
import { traceHas } from "../../data/trace";
import { useView } from "../../data/useView";
import { Empty, Failed, Notes, Pane } from "../../parts/layout/Pane";
import { place } from "../../state/place";
import { rangeOptions } from "../../state/selection";
import { Listing } from "./Listing";
import type { Definition, Line } from "./lines";
import { MOST_SHADERS, NO_SHADERS } from "./Shaders";
import { Totals } from "./Totals";
import {
  ColumnChoice,
  Finder,
  hiddenColumns,
  ListingPicker,
  type ListingRow,
  ShaderPicker,
  type ShaderRow,
} from "./tools";

const NOTHING_FOLDED: ReadonlySet<number> = new Set();

/** The columns of figures that have something in them. */
function figuresOf(report: Report): Column[] {
  const { columns, rows } = tableOf(report, "lines");
  return columns.filter(
    ({ key, title }) =>
      title && key !== "line" && key !== "text" && rows.some((row) => row[key] !== null),
  );
}

/** Of several with one name, the first counts. */
function definitionsOf(report: Report): Map<string, Definition> {
  const all = rowsOf<Definition>(report, "symbols");
  return new Map(all.toReversed().map((each) => [each.name, each]));
}

function Reader({ report, shader }: { report: Report; shader: ShaderRow }): VNode {
  const all = useView("shaders", { ...rangeOptions(), limit: MOST_SHADERS });
  const lines = rowsOf<Line>(report, "lines");
  const listings = rowsOf<ListingRow>(report, "listings");
  const listing = listings.find(({ shown }) => shown);
  const figures = useMemo(() => figuresOf(report), [report]);
  const definitions = useMemo(() => definitionsOf(report), [report]);

  const identity = [shader.pipeline, shader.number, listing?.name].join();
  const [folds, setFolds] = useState<Record<string, ReadonlySet<number>>>({});
  const folded = folds[identity] ?? NOTHING_FOLDED;
  const onFold = (now: ReadonlySet<number>): void => setFolds({ ...folds, [identity]: now });
  const everyBlock = (): Set<number> =>
    new Set(lines.flatMap(({ line, fold_end }) => (fold_end ? line : [])));

  const search = place.search?.toLowerCase();
  const isFound = ({ text }: Line): boolean => !!search && text.toLowerCase().includes(search);

  const tools = (
    <>
      <ShaderPicker all={rowsOf<ShaderRow>(all.report, "shaders")} shown={shader} />
      <ListingPicker listings={listings} />
      <Finder hits={lines.filter(isFound).map(({ line }) => line)} />
      <ColumnChoice columns={figures} />
      <button type="button" onClick={() => onFold(folded.size ? NOTHING_FOLDED : everyBlock())}>
        {folded.size ? "Unfold all" : "Fold all"}
      </button>
      <span class="control">
        <button type="button" aria-label="Back" onClick={() => history.back()}>
          ←
        </button>
        <button type="button" aria-label="Forward" onClick={() => history.forward()}>
          →
        </button>
      </span>
    </>
  );
  return (
    <Pane title="Code" tools={tools}>
      <div class="reader">
        <Listing
          key={identity}
          lines={lines}
          columns={figures.filter(({ key }) => !hiddenColumns().includes(key))}
          file={listing?.name ?? ""}
          sources={listings.flatMap(({ form, name }) => (form === "source" ? name : []))}
          definitions={definitions}
          folded={folded}
          onFold={onFold}
          isFound={isFound}
        />
        <Totals report={report} form={listing?.form} definitions={definitions} />
      </div>
      <Notes report={report} />
    </Pane>
  );
}

export function Code(): VNode {
  const { of, pipeline, shader, form, file } = place;
  const hasShaders = traceHas("shader", "shader_profile");
  const { report, failure } = useView(hasShaders ? "code" : undefined, {
    ...rangeOptions(),
    ...{ id: of ?? pipeline, shader, form, file, outline: true },
  });

  const shown = recordOf<ShaderRow>(report, "shader");
  return report && shown ? (
    <Reader report={report} shader={shown} />
  ) : (
    <Pane title="Code">
      {!hasShaders && <Empty {...NO_SHADERS} />}
      {failure && <Failed failure={failure} />}
    </Pane>
  );
}
