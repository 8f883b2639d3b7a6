// Opens a trace in Chromium, moves about in it and prints the figures as JSON: drive.mjs STROBO FILE

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { launchChromium } from "../../tests/web/chromium.mjs";

const [strobo, file] = process.argv.slice(2);

// From the whole run down to single draws and back, with a pan at every level.
const KEYS = [..."wwd".repeat(14), ..."ssa".repeat(14)];

function peakMib(pid) {
  return Number(readFileSync(`/proc/${pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1]) / 1024;
}

async function pagePeakMib(browser) {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  return Math.max(
    ...processInfo.filter(({ type }) => type === "renderer").map(({ id }) => peakMib(id)),
  );
}

async function appearance(page, selector) {
  await page.waitForFunction((wanted) => document.querySelector(wanted), selector);
}

async function idle(page) {
  await page.waitForTimeout(400);
  await appearance(page, '.shell[aria-busy="false"]');
}

// In the page: from each key to the end of its answer. The pause lets the event list follow.
async function pressInTurn(keys) {
  const times = [];
  for (const [index, key] of keys.entries()) {
    const answered = new Promise((resolve) => {
      const observer = new PerformanceObserver((list) => {
        if (list.getEntries().some(({ name }) => name.includes("view=timeline"))) {
          observer.disconnect();
          setTimeout(resolve);
        }
      });
      observer.observe({ type: "resource" });
      setTimeout(() => resolve("unmoved"), 2000);
    });
    const start = performance.now();
    document.querySelector(".timeline").dispatchEvent(new KeyboardEvent("keydown", { key }));
    if (!(await answered)) {
      times.push(performance.now() - start);
    }
    await new Promise((resolve) => setTimeout(resolve, index % 3 ? 40 : 200));
  }
  return times.sort((left, right) => left - right);
}

/** From the command's start until something is in the page. */
async function open(page, pane, selector) {
  const start = performance.now();
  const server = spawn(strobo, ["view", file, "--no-browser"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  process.on("exit", () => server.kill());
  const [address] = await once(server.stdout, "data");
  await page.goto(`${String(address).trim()}#pane=${pane}`);
  await appearance(page, selector);
  return { server, ms: performance.now() - start };
}

const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });

const overview = await open(page, "overview", ".plot canvas");
await idle(page);
overview.server.kill();

const timeline = await open(page, "timeline", "[data-lane]");
await page.getByRole("button", { name: "Whole run" }).click();
await idle(page);
const moves = await page.evaluate(pressInTurn, KEYS.slice(0, -1));

console.log(
  JSON.stringify({
    overview_ms: overview.ms,
    timeline_ms: timeline.ms,
    median_move_ms: moves[moves.length >> 1],
    worst_move_ms: moves.at(-1),
    page_mib: await pagePeakMib(browser),
    server_mib: peakMib(timeline.server.pid),
  }),
);
timeline.server.kill();
await browser.close();
