// A page in Chromium that is only told what to evaluate. Playwright would also have it report and
// keep every response, which adds to both the time and the memory that are being measured.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { QUIET_FLAGS } from "../../tests/web/chromium.mjs";

const FLAGS = [
  ...["--headless", "--no-sandbox", "--remote-debugging-pipe", "--disable-extensions"],
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

/** Of processor time, in half a second. */
const RESTING_SECONDS = 0.03;

/** Commands and answers are JSON, each ending with a zero byte. */
function connect(commands, answers) {
  const waiting = new Map();
  let unread = "";
  answers.setEncoding("utf8").on("data", (text) => {
    const messages = (unread + text).split("\0");
    unread = messages.pop();
    for (const { id, result, error } of messages.map((message) => JSON.parse(message))) {
      waiting.get(id)?.(error ? Promise.reject(new Error(error.message)) : result);
    }
  });

  return (method, params, sessionId) =>
    new Promise((resolve) => {
      waiting.set(waiting.size + 1, resolve);
      commands.write(`${JSON.stringify({ id: waiting.size, method, params, sessionId })}\0`);
    });
}

export async function openPage(width, height) {
  const profile = mkdtempSync(join(tmpdir(), "strobo-bench-"));
  const browser = spawn("chromium", [...QUIET_FLAGS, ...FLAGS, `--user-data-dir=${profile}`], {
    stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
  });
  const send = connect(browser.stdio[3], browser.stdio[4]);
  const { targetId } = await send("Target.createTarget", { url: "about:blank" });
  const { sessionId } = await send("Target.attachToTarget", { targetId, flatten: true });
  const metrics = { width, height, deviceScaleFactor: 1, mobile: false };
  await send("Emulation.setDeviceMetricsOverride", metrics, sessionId);

  const processes = async () => (await send("SystemInfo.getProcessInfo")).processInfo;
  const cpuSeconds = async () => (await processes()).reduce((sum, each) => sum + each.cpuTime, 0);

  return {
    go: (url) => send("Page.navigate", { url }, sessionId),

    async evaluate(action, argument) {
      const expression = `(${action})(${JSON.stringify(argument)})`;
      const options = { expression, awaitPromise: true, returnByValue: true };
      const { result, exceptionDetails } = await send("Runtime.evaluate", options, sessionId);
      if (exceptionDetails) {
        throw new Error(result.description);
      }
      return result.value;
    },

    renderers: async () => (await processes()).filter(({ type }) => type === "renderer"),

    /** Until the browser has finished starting, and all but stopped using the processor. */
    async rest() {
      for (let before = 0, now = await cpuSeconds(); now - before > RESTING_SECONDS; ) {
        await pause(500);
        [before, now] = [now, await cpuSeconds()];
      }
    },

    async close() {
      void send("Browser.close");
      await once(browser, "exit");
      rmSync(profile, { recursive: true, maxRetries: 5 });
    },
  };
}
