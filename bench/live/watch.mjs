// Watches the live page at an address for some seconds. Prints each frame number that it showed,
// with the moment at which it was painted, in nanoseconds on the monotonic clock.

import { setTimeout as sleep } from "node:timers/promises";
import { launchChromium } from "../../tests/web/chromium.mjs";

const [address, seconds] = process.argv.slice(2);
const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 1300, height: 900 } });
await page.goto(address);
await page.getByText("Frame", { exact: true }).first().waitFor();
await sleep(2000);

await page.evaluate(() => {
  window.shown = [];
  const note = () => {
    const frame = Number(document.querySelector(".cards dd")?.textContent);
    if (frame !== window.shown.at(-1)?.[0]) {
      window.shown.push([frame, Date.now()]);
    }
    requestAnimationFrame(note);
  };
  requestAnimationFrame(note);
});
await sleep(1000 * Number(seconds));

const offset = Number(process.hrtime.bigint()) - 1e6 * Date.now();
const shown = await page.evaluate(() => window.shown);
console.log(JSON.stringify(shown.map(([frame, ms]) => [frame, 1e6 * ms + offset])));
await browser.close();
