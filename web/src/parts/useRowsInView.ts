// Which rows of a long list must exist in the page.

import type { RefObject } from "preact";
import { useState } from "preact/hooks";
import { type Size, useSize } from "./useSize";

interface RowsInView {
  /** For the element that scrolls. */
  scroller: RefObject<HTMLDivElement>;
  onScroll: () => void;
  size: Size;
  first: number;
  end: number;
}

const SPARE_ROWS = 8;

/** `least` rows are taken to fit, for an element that grows with what is in it. */
export function useRowsInView(count: number, rowHeight: number, least = 1): RowsInView {
  const [scroller, size] = useSize<HTMLDivElement>();
  const [scrolled, setScrolled] = useState(0);
  const onScroll = (): void => setScrolled(scroller.current?.scrollTop ?? 0);

  const fitting = Math.max(Math.floor(size.height / rowHeight), least);
  const top = Math.min(Math.floor(scrolled / rowHeight), count - fitting);
  const first = Math.max(top - SPARE_ROWS, 0);
  return {
    scroller,
    onScroll,
    size,
    first,
    end: Math.min(first + fitting + 2 * SPARE_ROWS, count),
  };
}
