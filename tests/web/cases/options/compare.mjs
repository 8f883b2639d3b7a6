import assert from "node:assert/strict";
import { sees, test } from "../../visitor.mjs";

test("two runs open on what changed, with its distribution and the gate", async (user) => {
  await user.open("pair");
  await sees(
    () => user.rows("Passes", "Name", "Outcome", "Base", "New", "Change"),
    [["lighting", "slower", "4.00 ms", "6.00 ms", "+50.0%"]],
  );
  await sees(
    () => user.rows("Spread", "Side", "Samples", "Median"),
    [
      ["base", "30", "4.00 ms"],
      ["new", "30", "6.00 ms"],
    ],
  );
  const filled = (side) =>
    user.page.$$eval(`.histogram .${side}`, (bars) => bars.findIndex((bar) => bar.clientHeight));
  assert.deepEqual([await filled("base"), await filled("new")], [0, 39]);

  await user.row("Overall", "frame time").click();
  await sees(() => user.rows("Spread", "Median"), ["10.0 ms", "10.0 ms"]);
  await user.choose("Fail above", "5%");
  await sees(() => user.text(".verdict"), 'Gate failed: pass "lighting" is 50.0% slower');
});

test("every pane shows either of two runs", async (user) => {
  await user.open("pair", { pane: "frames" });
  await sees(() => user.rows("Time in each frame", "Median"), ["6.00 ms", "2.00 ms"]);
  await user.click("link", "base");
  await sees(() => user.rows("Time in each frame", "Median"), ["4.00 ms", "2.00 ms"]);
  await user.click("link", "Changes");
  await sees(() => user.rows("Passes", "Change"), ["+50.0%"]);
});

test("the images of two runs lie side by side and zoom as one", async (user) => {
  await user.open("pair", { pane: "pairs" });
  const images = user.page.locator(".stage img");
  const leftIsHotter = (image) => {
    const context = new OffscreenCanvas(32, 16).getContext("2d");
    context.drawImage(image, 0, 0);
    const red = (x) => context.getImageData(x, 8, 1, 1).data[0];
    return red(8) > red(24);
  };
  await sees(
    () => Promise.all([0, 1].map((side) => images.nth(side).evaluate(leftIsHotter))),
    [true, false],
  );

  const box = await images.first().boundingBox();
  await user.page.mouse.move(box.x + 50, box.y + 50);
  await user.page.mouse.wheel(0, -300);
  await sees(async () => (await images.last().boundingBox()).width > 1.3 * box.width, true);
});

test("the other run is not filtered by this one's ids", async (user) => {
  await user.open("pair", { pane: "expensive", kind: "pass", using: 999 });
  await user.click("link", "base");
  await sees(async () => (await user.rows("Events", "Duration"))[0], "4.00 ms");
  assert.deepEqual([user.place("kind"), user.place("using")], ["pass", null]);
});
