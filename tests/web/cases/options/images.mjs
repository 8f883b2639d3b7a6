import assert from "node:assert/strict";
import { sees, test } from "../../visitor.mjs";

test("a heatmap tells a tile's ticks, and a click its pipelines", async (user) => {
  await user.open("game", { pane: "images" });
  await sees(() => user.text(".thumbnails a"), /Frame 11 · 32 × 16\s+2 × 1 tiles of 16 px/);
  const image = user.page.locator(".stage img");
  await sees(() => image.evaluate((element) => element.naturalWidth), 32);

  const box = await image.boundingBox();
  const across = (share) => [box.x + share * box.width, box.y + box.height / 2];
  await user.page.mouse.move(...across(0.4));
  await sees(() => user.facts(".tooltip"), {
    Ticks: "300",
    Share: "75.0%",
    Fragments: "256",
    "Per pixel": "1.0",
  });
  await user.page.mouse.click(...across(0.6));
  await sees(
    () => user.rows("Costliest pipelines in tile 1, 0", "Pipeline", "Ticks"),
    [["lit", "100"]],
  );

  await user.page.mouse.wheel(0, -300);
  await sees(async () => (await image.boundingBox()).width > 1.3 * box.width, true);
  const [download] = await Promise.all([
    user.page.waitForEvent("download"),
    user.click("link", "Save PNG"),
  ]);
  assert.equal(await download.failure(), null);
});

test("a heatmap tells a small share, and shows overdraw in place of ticks", async (user) => {
  await user.open("awkward", { pane: "images" });
  const image = user.page.locator(".stage img");
  const hues = (element) => {
    const context = new OffscreenCanvas(24, 16).getContext("2d");
    context.drawImage(element, 0, 0);
    return [8, 20].map((x) => {
      const [red, , blue] = context.getImageData(x, 8, 1, 1).data;
      return red > blue ? "red" : "blue";
    });
  };
  await sees(() => image.evaluate(hues), ["blue", "red"]);
  await user.choose("Show", "Overdraw");
  await sees(() => image.evaluate(hues), ["red", "blue"]);

  const box = await image.boundingBox();
  await user.page.mouse.move(box.x + box.width / 4, box.y + box.height / 2);
  await sees(() => user.fact(".tooltip", "Share"), "0.0125%");
});

test("the right button neither chooses a tile nor takes hold of the image", async (user) => {
  await user.open("game", { pane: "images" });
  await user.page.locator(".stage").click({ button: "right" });
  await user.settle();
  assert.equal(user.place("x"), null);
});

test("a dragged range leaves the images of the frames that it touches", async (user) => {
  await user.open("game", { pane: "images", time: "141000000-142000000" });
  await sees(() => user.text(".thumbnails a"), /Frame 11/);
  await user.open("game", { pane: "images", time: "11000000-12000000" });
  await sees(() => user.text("main"), /No images match/);
});
