// What the cases do to the page, and read from it, in a user's terms.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

export const MS = 1e6;
export const cases = new Map();

export const PATIENCE_MS = 60_000;
const GUTTER = 128;

export function test(name, body) {
  cases.set(name, body);
}

/** Waits until what is read equals what is expected, or matches it if that is a pattern. */
export async function sees(read, expected) {
  const check = expected instanceof RegExp ? assert.match : assert.deepEqual;
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(20)) {
    try {
      return check(await read(), expected);
    } catch {}
  }
  check(await read(), expected);
}

export class Visitor {
  constructor(page, addresses) {
    this.page = page;
    this.addresses = addresses;
  }

  async open(scene, place = {}) {
    await this.page.goto(`${this.addresses[scene]}#${new URLSearchParams(place)}`);
    await this.settle();
  }

  /** Until the page has had every answer, including those that others led it to ask for. */
  async settle() {
    await this.page.evaluate(async () => {
      for (let calm = 0; calm < 3; await new Promise(requestAnimationFrame)) {
        calm = document.querySelector('.shell[aria-busy="false"]') ? calm + 1 : 0;
      }
    });
  }

  place(key) {
    return new URLSearchParams(new URL(this.page.url()).hash.slice(1)).get(key);
  }

  text(selector) {
    return this.page.locator(selector).first().innerText();
  }

  click(role, name) {
    return this.page.getByRole(role, { name, exact: true }).first().click();
  }

  choose(label, choice) {
    return this.page.getByLabel(label, { exact: true }).selectOption({ label: choice });
  }

  /** The facts or cards inside an element, by name. */
  facts(selector) {
    return this.page.$$eval(`${selector} dt`, (names) =>
      Object.fromEntries(
        names.map((name) => [name.textContent, name.nextSibling.textContent.trim()]),
      ),
    );
  }

  async fact(selector, name) {
    return (await this.facts(selector))[name];
  }

  /** The first table whose title starts so. */
  grid(title) {
    return this.page.locator(`[role=grid][aria-label^="${title}"]`).first();
  }

  row(title, text) {
    return this.grid(title).locator("tr[aria-rowindex]", { hasText: text }).first();
  }

  /** The rows in the page: those columns of each, or for one column its text. */
  rows(title, ...columns) {
    return this.grid(title).evaluate((grid, wanted) => {
      const titles = [...grid.querySelectorAll("th button")].map((button) => button.title);
      return [...grid.querySelectorAll("tr[aria-rowindex]")].map((row) => {
        const cells = wanted.map((each) =>
          row.cells[titles.indexOf(each)]?.textContent.replace("▶", ""),
        );
        return cells.length > 1 ? cells : cells[0];
      });
    }, columns);
  }

  /** The point at a share of a plot's width. */
  async onPlot(label, share) {
    const box = await this.page.locator(`[aria-label="${label}"] .u-over`).boundingBox();
    return [box.x + share * box.width, box.y + box.height / 2];
  }

  /** The point at a time in a row of a timeline's lane, given the address's zoom. */
  async onLane(band, time, row = 0) {
    const lane = await this.page.locator(`[data-lane$="/${band}"]`).boundingBox();
    const canvas = await this.page.locator(".timeline canvas").boundingBox();
    return [this.alongAxis(canvas, time), lane.y + row * 22 + 2];
  }

  /** The point at a time in a strip, at a level from 0 at its bottom to 1 at its top. */
  async onStrip(title, time, level = 0.5) {
    const canvas = await this.page.locator(`.strip[aria-label="${title}"] canvas`).boundingBox();
    return [this.alongAxis(canvas, time), canvas.y + (1 - level) * canvas.height];
  }

  alongAxis(canvas, time) {
    const [start, end] = this.place("zoom").split("-").map(Number);
    return canvas.x + GUTTER + ((time - start) / (end - start)) * (canvas.width - GUTTER);
  }

  /** Red, green, blue and opacity at a point of a canvas. */
  pixel([x, y]) {
    return this.page.evaluate(
      ([left, top]) => {
        const canvas = document.elementsFromPoint(left, top).find((each) => each.getContext);
        const box = canvas.getBoundingClientRect();
        const place = [left - box.x, top - box.y].map((each) => each * devicePixelRatio);
        return [...canvas.getContext("2d").getImageData(...place, 1, 1).data];
      },
      [x, y],
    );
  }

  async drag(from, to) {
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    await this.page.mouse.move(...to, { steps: 3 });
    await this.page.mouse.up();
  }

  clipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }
}
