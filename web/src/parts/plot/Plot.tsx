// Series over the run's time. Plots that are given the same span line up, and share a cursor.

import "uplot/dist/uPlot.min.css";
import "./plot.css";
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type uPlot from "uplot";
import { clamp } from "../../data/clamp";
import { place } from "../../state/place";
import { lengthOf, type Span, scaled } from "../../state/span";
import { palette } from "../../state/theme";
import { type Tip, Tooltip, type Words } from "../layout/Tooltip";
import { LEAST_DRAG, zoomFactorOf } from "../pointer";
import { useSize } from "../useSize";
import { type Chart, createChart, insetsOf } from "./chart";

export interface PlotProps extends Chart {
  label: string;
  height: number;
  shaded?: Span;
  /** What to say about the sample under the pointer. */
  describe?: (index: number) => Words | undefined;
  onDrag?: (span: Span) => void;
  onClick?: (time: number, index: number) => void;
  onZoom?: (span: Span) => void;
}

/** A step holds from its own time until the next. */
function indexAt(times: number[], time: number): number {
  return times.findLastIndex((each) => each <= time);
}

/** Over the canvas, so that it moves without the series being drawn again. */
function Shade({ chart, shaded }: { chart: Chart; shaded: Span }): VNode | null {
  const { span } = chart;
  const [start, end] = [Math.max(shaded.start, span.start), Math.min(shaded.end, span.end)];
  const percent = (ns: number): string => `${(100 * ns) / lengthOf(span)}%`;
  return start <= end ? (
    <div class="shade" style={insetsOf(chart)}>
      <div style={{ left: percent(start - span.start), width: percent(end - start) }} />
    </div>
  ) : null;
}

export function Plot(props: PlotProps): VNode {
  const { times, span } = props;
  const [holder, size] = useSize<HTMLDivElement>();
  const [tip, setTip] = useState<Tip>();
  const chart = useRef<uPlot>();
  const latest = useRef(props);
  latest.current = props;

  const looks = props.series.map(({ colour, fill }) => [colour, fill]).join();
  useLayoutEffect(() => {
    if (!holder.current) {
      return undefined;
    }
    const created = createChart(holder.current, () => latest.current, palette.value);
    chart.current = created;
    return () => created.destroy();
  }, [looks, palette.value, place.units]);

  useLayoutEffect(() => {
    const plot = chart.current;
    plot?.batch(() => {
      if (plot.width !== size.width || plot.height !== props.height) {
        plot.setSize({ width: size.width, height: props.height });
      }
      plot.setData([times, ...props.series.map((series) => series.values)]);
    });
  }, [times, props.series, span.start, span.end, props.height, size, palette.value, place.units]);

  function timeAt(x: number): number {
    const area = chart.current?.over.getBoundingClientRect();
    const share = area ? clamp((x - area.left) / area.width, 0, 1) : 0;
    return span.start + share * lengthOf(span);
  }

  function onPointerMove({ clientX: x, clientY: y }: PointerEvent): void {
    const words = props.describe?.(indexAt(times, timeAt(x)));
    setTip(words && { x, y, ...words });
  }

  // uPlot draws the drag, which may end anywhere in the window.
  function onPointerDown(down: PointerEvent): void {
    const release = ({ clientX }: PointerEvent): void => {
      const [from, to] = [timeAt(down.clientX), timeAt(clientX)];
      if (Math.abs(clientX - down.clientX) < LEAST_DRAG) {
        props.onClick?.(to, indexAt(times, to));
      } else if (from !== to) {
        props.onDrag?.({ start: Math.min(from, to), end: Math.max(from, to) });
      }
    };
    if (down.button === 0) {
      addEventListener("pointerup", release, { once: true });
    }
  }

  function onWheel(event: WheelEvent): void {
    if (props.onZoom && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      props.onZoom(scaled(span, zoomFactorOf(event), timeAt(event.clientX)));
    }
  }

  return (
    <>
      <div
        class="plot"
        role="img"
        aria-label={props.label}
        style={{ height: props.height }}
        onPointerDown={onPointerDown}
        onPointerMove={onPointerMove}
        onPointerLeave={() => setTip(undefined)}
        onWheel={onWheel}
      >
        <div ref={holder} class="chart" />
        {props.shaded && <Shade chart={props} shaded={props.shaded} />}
      </div>
      <Tooltip tip={tip} />
    </>
  );
}
