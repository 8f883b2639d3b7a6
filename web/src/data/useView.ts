// Hooks that keep a component supplied with the server's answer to a question.

import { signal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Failure, Report } from "./report";
import { addressOf, type Options, type Outcome, request } from "./server";

/** While a new question is being answered, this still holds the answer to the last. */
export interface Answer {
  report?: Report;
  failure?: Failure;
  current: boolean;
}

/** How many questions are open, over the whole page. */
export const pending = signal(0);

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
    setTimeout(() => pending.value--);
  }

  useLayoutEffect(() => {
    line.next = address;
    if (address && !line.busy) {
      void askUntilCurrent();
    }
  }, [address, revision.value]);

  return { ...(address && last?.outcome), current: last?.address === address };
}

/** A view of the registry, with the options that `strobo report` takes for it. */
export function useView(view: string | undefined, options: Options = {}): Answer {
  return useAnswer(view && addressOf("report", { view, ...options }));
}

/** The value, once it has stayed the same for a moment. */
export function useSettled<T extends string | undefined>(value: T, delayMs = 150): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(() => value), delayMs);
    return () => clearTimeout(timer);
  }, [value, delayMs]);
  return settled;
}
