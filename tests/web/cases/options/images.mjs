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
