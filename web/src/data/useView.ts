// Hooks that keep a component supplied with the server's answer to a question.

import { computed, signal } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { place } from "../state/place";
import type { Failure, Report } from "./report";
import { addressOf, type Options, type Outcome, request } from "./server";

/** While a new question is being answered, this still holds the answer to the last. */
export interface Answer {
  report?: Report;
  failure?: Failure;
  current: boolean;
}

/** How many questions are open, over the whole page. */
const pending = signal(0);

/** False once every answer has come and is drawn. */
export const isBusy = computed(() => pending.value > 0);

/** Counts changes to what the server knows; each makes every open question be asked again. */
export const revision = signal(0);

/**
 * Asks one question at a time, and then only the latest, so that a drag never builds a queue.
 * Nothing is asked while the address is undefined.
 */
export function useAnswer(address: string | undefined): Answer {
  const [last, setLast] = useState<{ address: string; outcome: Outcome }>();
  const line = useRef<{ next?: string; busy: boolean }>({ busy: false }).current;

  async function askUntilCurrent(): Promise<void> {
    line.busy = true;
    pending.value++;
    for (let asked = line.next; asked; asked = line.next) {
      line.next = undefined;
      setLast({ address: asked, outcome: await request(asked) });
    }
    line.busy = false;

    // After the answer is rendered, which may lead to further questions.
    queueMicrotask(() => pending.value--);
  }

  useLayoutEffect(() => {
    line.next = address;
    if (address && !line.busy) {
      void askUntilCurrent();
    }
  }, [address, revision.value]);

  return { ...(address && last?.outcome), current: last?.address === address };
}

/** Only the server can sort a list that is cut. */
function orderOf(report: Report | undefined, shownAs: string | undefined): string | undefined {
  return report?.tables
    .flatMap(({ key, omitted, columns }) => {
      const sorting = place[`sort.${shownAs ?? key}`];
      const isColumn = columns.some((column) => column.key === sorting?.replace(/^-/, ""));
      return omitted && isColumn ? [`${key}:${sorting}`] : [];
    })
    .join();
}

/**
 * A view of the registry, with the options that `strobo report` takes for it. `shownAs` is the key
 * of a table that the pane joins the view's lists into.
 */
export function useView(view: string | undefined, options: Options = {}, shownAs?: string): Answer {
  const usual = useAnswer(view && addressOf("report", { view, ...options }));
  const order = usual.current ? orderOf(usual.report, shownAs) : undefined;
  const sorted = useAnswer(order ? addressOf("report", { view, ...options, order }) : undefined);
  return sorted.report && sorted.current ? sorted : usual;
}

/** The value, once it has stayed the same for a moment. */
export function useSettled<T extends string | boolean | undefined>(value: T, delayMs = 100): T {
  const [settled, setSettled] = useState(value);
  useLayoutEffect(() => {
    const timer = setTimeout(() => setSettled(() => value), delayMs);
    return () => clearTimeout(timer);
  }, [value, delayMs]);
  return settled;
}
