// Opens a trace in Chromium, moves about in it and prints the figures as JSON: drive.mjs STROBO FILE
// With a third word, `overview` or `timeline`, it only opens that pane. Chromium is then still busy
// starting, unless a fourth word is `rested`.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { openPage } from "./browser.mjs";

const [strobo, file, onlyPane, rested] = process.argv.slice(2);

// From the whole run down to single draws and back, with a pan at every level.
const KEYS = [..."wwd".repeat(14), ..."ssa".repeat(14)];

const FIRST_PICTURES = { overview: ".plot canvas", timeline: "[data-lane]" };

function peakMib(pid) {
  return Number(readFileSync(`/proc/${pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1]) / 1024;
}

async function appearance(page, selector) {
  await page.evaluate(async (wanted) => {
    const deadline = performance.now() + 120_000;
    while (!document.querySelector(wanted)) {
      if (performance.now() > deadline) {
        throw new Error(`${wanted} did not appear`);
      }
      await new Promise(requestAnimationFrame);
    }
  }, selector);
}

async function idle(page) {
  await pause(400);
  await appearance(page, '.shell[aria-busy="false"]');
}

// In the page.
function press(label) {
  [...document.querySelectorAll("button")].find((each) => each.textContent === label).click();
}

// In the page: from each key until every answer that it asks for is drawn, and on to the end of the
// frame that shows them. The pause lets the event list follow.
async function pressInTurn(keys) {
  const shell = document.querySelector(".shell");
  const moves = [];
  for (const [index, key] of keys.entries()) {
    const drawn = new Promise((resolve, reject) => {
      const observer = new MutationObserver(() => {
        if (shell.ariaBusy === "false") {
          observer.disconnect();
          resolve();
        }
      });
      observer.observe(shell, { attributeFilter: ["aria-busy"] });
      setTimeout(() => reject(new Error(`move ${index} was not answered`)), 10_000);
    });
    const start = performance.now();
    document.querySelector(".timeline").dispatchEvent(new KeyboardEvent("keydown", { key }));
    await drawn;
    const answered = performance.now() - start;

    const rest = new Promise((resolve) => setTimeout(resolve, index % 3 ? 40 : 200));
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    moves.push({ answered, shown: performance.now() - start });
    await rest;
  }
  return moves;
}

/** From the command's start until something is in the page. */
async function open(page, pane) {
  const start = performance.now();
  const server = spawn(strobo, ["view", file, "--no-browser"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  process.on("exit", () => server.kill());
  const [address] = await once(server.stdout, "data");
  await page.go(`${String(address).trim()}#pane=${pane}`);
  await appearance(page, FIRST_PICTURES[pane]);
  return { server, ms: performance.now() - start };
}

async function measureOpening(page, pane) {
  const { server, ms } = await open(page, pane);
  await idle(page);
  const figures = { ms, server_mib: peakMib(server.pid) };
  server.kill();
  return figures;
}

async function measureMoving(page) {
  const overview = await measureOpening(page, "overview");
  const timeline = await open(page, "timeline");
  await page.evaluate(press, "Whole run");
  await idle(page);
  const moves = await page.evaluate(pressInTurn, KEYS.slice(0, -1));
  const sorted = (key) => moves.map((move) => move[key]).sort((left, right) => left - right);
  const [answered, shown] = [sorted("answered"), sorted("shown")];

  const figures = {
    overview_ms: overview.ms,
    timeline_ms: timeline.ms,
    median_move_ms: answered[answered.length >> 1],
    worst_move_ms: answered.at(-1),
    median_shown_ms: shown[shown.length >> 1],
    worst_shown_ms: shown.at(-1),
    page_mib: Math.max(...(await page.renderers()).map(({ id }) => peakMib(id))),
    server_mib: peakMib(timeline.server.pid),
  };
  timeline.server.kill();
  return figures;
}

const page = await openPage(1920, 1080);
if (rested) {
  await page.rest();
}
const figures = onlyPane ? measureOpening(page, onlyPane) : measureMoving(page);
console.log(JSON.stringify(await figures));
await page.close();
