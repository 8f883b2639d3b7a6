// Runs the case that each line of stdin names, and answers with a line: null, or why it failed.
// Its argument maps each scene to the address of a running viewer.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { createInterface } from "node:readline";
import { launchChromium } from "./chromium.mjs";
import { cases, PATIENCE_MS, Visitor } from "./visitor.mjs";

const folder = new URL("cases/", import.meta.url);
for (const file of readdirSync(folder, { recursive: true }).filter((name) => /mjs$/.test(name))) {
  await import(new URL(file, folder));
}

const addresses = JSON.parse(process.argv[2]);
const browser = await launchChromium();
const context = await browser.newContext({
  viewport: { width: 1300, height: 760 },
  permissions: ["clipboard-read", "clipboard-write"],
});

// An exception in the page, or anything that the content security policy stops, fails any case.
async function run(name) {
  const page = await context.newPage();
  const faults = [];
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) {
      faults.push(message.text());
    }
  });

  try {
    await cases.get(name)(new Visitor(page, addresses));
    assert.deepEqual(faults, []);
    return null;
  } catch (error) {
    return [error.stack, ...faults].join("\n");
  } finally {
    await page.close();
  }
}

for await (const name of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(await run(name)));
}
await browser.close();
