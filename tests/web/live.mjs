// Drives the live page at the address in its argument, as test_live.py expects.

import assert from "node:assert/strict";
import { launchChromium } from "./chromium.mjs";
import { PATIENCE_MS, sees, Visitor } from "./visitor.mjs";

const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 1300, height: 1000 } });
const user = new Visitor(page, {});
const faults = [];
page.setDefaultTimeout(PATIENCE_MS);
page.on("pageerror", (error) => faults.push(error.stack));

const shownFrame = async () => Number((await user.fact(".cards", "Frame")) ?? -1);
const news = () => user.text(".news");

async function framesGoBy(count) {
  const wanted = (await shownFrame()) + count;
  await sees(async () => (await shownFrame()) >= wanted, true);
}

async function watch() {
  await page.goto(`${process.argv[2]}#seconds=600`);
  await framesGoBy(10);
  await framesGoBy(10);
  await user.choose("Last", "4 s");
  await sees(() => user.text('[aria-label="GPU memory"] header'), /\d [KM]iB/);
  await sees(() => user.rows("Processes", "Program", "API"), [["strobo-demo", "vulkan"]]);
  await user.row("Processes", "strobo-demo").click();
  await sees(() => user.text('[aria-label="Control"] header'), /of process \d+/);
}

async function steer() {
  await page.getByLabel("Snapshot name").fill("<b>boss</b>");
  await user.click("button", "Take a snapshot");
  await sees(news, "Took snapshot <b>boss</b>.");

  await page.getByLabel("frames", { exact: true }).fill("2");
  await user.click("button", "Raise the detail");
  await sees(news, "Recording draws for 2 frames.");

  await page.getByLabel("% of the size").fill("50");
  await user.click("button", "Capture");
  await sees(news, "Capturing 1 frame.");
  await framesGoBy(12);
}

async function openThePast() {
  await user.drag(await user.onPlot("FPS plot", 0.05), await user.onPlot("FPS plot", 0.99));
  await user.click("link", "Sum it up");
  await sees(async () => (await user.rows("GPU work in", "Name")).includes("lighting"), true);
  await page.getByTitle("Clear the range").click();
  await user.click("link", "Live");
  await framesGoBy(3);
}

async function stop() {
  await user.click("button", "Stop collecting");
  await sees(() => page.getByRole("button", { name: "Capture" }).isDisabled(), true);
  await page.getByLabel("Pause").check();
  console.log("stopped");
  await sees(() => user.text(".empty h2"), "The recording has ended.");
}

try {
  for (const step of [watch, steer, openThePast, stop]) {
    await step();
  }
  assert.deepEqual(faults, []);
} finally {
  await browser.close();
}
