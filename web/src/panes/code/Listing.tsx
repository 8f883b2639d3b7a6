// Code of any length beside its figures, of which only the lines in view exist in the page.

import type { VNode } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { formatCell } from "../../data/format";
import type { Column } from "../../data/report";
import { Link } from "../../parts/layout/controls";
import { useRowsInView } from "../../parts/useRowsInView";
import { adjust, place, toggling } from "../../state/place";
import { CodeText } from "./CodeText";
import { type Definition, type Line, revealing, shownLines } from "./lines";
import { Marks } from "./Marks";

/** As --code-row in code.css. */
const ROW_HEIGHT = 18;

/** A smaller share of active lanes is marked as divergence. */
const LEAST_USUAL_LANES = 0.75;

interface Props {
  lines: Line[];
  columns: Column[];
  file: string;
  /** The source files that the trace holds. */
  sources: string[];
  definitions: Map<string, Definition>;
  folded: ReadonlySet<number>;
  onFold: (folded: Set<number>) => void;
  isFound: (line: Line) => boolean;
}

interface CellProps extends Pick<Props, "sources"> {
  line: Line;
  column: Column;
  hottest: number;
}

function Figure({ line, column: { key, unit }, sources, hottest }: CellProps): VNode {
  const text = formatCell(line[key], unit);
  if (key === "share") {
    return (
      <td class="heat" style={{ backgroundSize: `${((line.share ?? 0) / hottest) * 100}% 14px` }}>
        {text}
      </td>
    );
  }
  if (key === "origin" && sources.includes(line.file ?? "")) {
    const to = { form: "source", file: line.file, line: line.source_line, token: undefined };
    return (
      <td class={key}>
        <Link from={{ line: line.line }} to={to}>
          {text}
        </Link>
      </td>
    );
  }
  const diverges =
    key === "active_lanes" && typeof line[key] === "number" && line[key] < LEAST_USUAL_LANES;
  return (
    <td class={diverges ? `${key} diverges` : key} title={unit === "text" ? text : undefined}>
      {text}
    </td>
  );
}

function FoldButton({ line, folded, onFold }: { line: Line } & Props): VNode {
  const isFolded = folded.has(line.line);
  const others = [...folded].filter((each) => each !== line.line);
  return (
    <button
      type="button"
      class="fold-button"
      aria-label={`${isFolded ? "Unfold" : "Fold"} line ${line.line}`}
      onClick={() => onFold(new Set(isFolded ? others : [...others, line.line]))}
    >
      {isFolded ? "▸" : "▾"}
    </button>
  );
}

function CodeRow(props: Props & { line: Line; hottest: number }): VNode {
  const { line, columns, folded } = props;
  return (
    <tr data-line={line.line} aria-current={String(line.line) === place.line}>
      {columns.map((column) => (
        <Figure key={column.key} {...props} column={column} />
      ))}
      <td class="line">{line.line}</td>
      <td class="fold">{line.fold_end && <FoldButton {...props} />}</td>
      <td class="text">
        <CodeText {...props} />
        {folded.has(line.line) && <span class="hidden-lines">…</span>}
      </td>
    </tr>
  );
}

/** A click on a token lights it up, and a second one puts it out. */
function selectToken({ target }: MouseEvent): void {
  const token = (target as Element).closest("span.token")?.textContent;
  if (token && getSelection()?.isCollapsed) {
    adjust(toggling("token", token));
  }
}

export function Listing(props: Props): VNode {
  const { lines, columns, folded, onFold } = props;
  const shown = useMemo(() => shownLines(lines, folded), [lines, folded]);
  const { scroller, onScroll, size, first, end } = useRowsInView(shown.length, ROW_HEIGHT);
  const hottest = useMemo(
    () => shown.reduce((most, { share }) => Math.max(most, share ?? 0), Number.MIN_VALUE),
    [shown],
  );

  const wanted = Number(place.line) || 0;
  useLayoutEffect(() => {
    const opened = revealing(lines, folded, wanted);
    const row = shownLines(lines, opened).findIndex(({ line }) => line === wanted);
    const element = scroller.current;
    const offset = row * ROW_HEIGHT - (element?.scrollTop ?? 0);
    onFold(opened);
    if (element && row >= 0 && (offset < 0 || offset > element.clientHeight - 3 * ROW_HEIGHT)) {
      // The rows that were unfolded must be there first.
      requestAnimationFrame(() => element.scrollTo(0, row * ROW_HEIGHT - element.clientHeight / 3));
    }
  }, [wanted, lines]);

  useLayoutEffect(() => {
    const element = scroller.current;
    element?.addEventListener("click", selectToken);
    return () => element?.removeEventListener("click", selectToken);
  }, []);

  const rows = Math.ceil(size.height / ROW_HEIGHT);
  return (
    <div class="listing">
      <div ref={scroller} class="code-scroller" onScroll={onScroll}>
        <table aria-label="Code">
          <thead>
            <tr>
              {columns.map(({ key, title }) => (
                <th key={key} class={key}>
                  {title}
                </th>
              ))}
              <th colSpan={3} class="text">
                {props.file}
              </th>
            </tr>
          </thead>
          <tbody>
            <tr style={{ height: first * ROW_HEIGHT }} />
            {shown.slice(first, end).map((line) => (
              <CodeRow key={line.line} {...props} line={line} hottest={hottest} />
            ))}
            <tr style={{ height: (shown.length - end) * ROW_HEIGHT }} />
          </tbody>
        </table>
      </div>
      <Marks lines={shown} rows={Math.max(shown.length, rows)} isFound={props.isFound} />
    </div>
  );
}
