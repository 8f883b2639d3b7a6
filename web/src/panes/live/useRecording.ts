// The state of the running recording, and the orders that `strobo ctl` also gives.

import { useEffect, useState } from "preact/hooks";
import { type Report, rowsOf } from "../../data/report";
import { addressOf, type Options, request } from "../../data/server";

interface Context {
  pid: number | null;
  process: number | null;
  collecting: boolean;
  hud: boolean;
  allowed: string | null;
}

export interface Recording {
  report: Report | undefined;
  contexts: Context[];
  /** What came of the last order. */
  news: string;
  give: (order: string, options?: Options) => void;
}

const LIST_PERIOD_MS = 500;

export function useRecording(): Recording {
  const [report, setReport] = useState<Report>();
  const [news, setNews] = useState("");

  async function ask(order: string, options?: Options): Promise<void> {
    const outcome = await request(addressOf("control", { order, ...options }), "POST");
    if (outcome.report) {
      setReport(outcome.report);
    }
    if (order !== "list") {
      const { failure } = outcome;
      setNews(failure ? `${failure.cause} ${failure.cure}` : outcome.report.notes.join(" "));
    }
  }

  useEffect(() => {
    void ask("list");
    const timer = setInterval(() => ask("list"), LIST_PERIOD_MS);
    return () => clearInterval(timer);
  }, []);

  return { report, contexts: rowsOf<Context>(report, "contexts"), news, give: ask };
}
