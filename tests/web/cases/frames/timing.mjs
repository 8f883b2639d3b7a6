import assert from "node:assert/strict";
import { MS, sees, test } from "../../visitor.mjs";

test("the overview sums up the run, a frame and a dragged range", async (user) => {
  await user.open("game");
  await sees(() => user.fact("main", "Median"), "10.0 ms");
  assert.equal(await user.fact("main", "Worst"), "40.0 ms");

  const hitch = await user.onPlot("Frame time plot", 90 / 150);
  await user.page.mouse.move(...hitch);
  await sees(() => user.fact(".tooltip", "FPS"), "25.0");
  await user.page.mouse.click(...hitch);
  await sees(() => user.fact("main", "Median"), "40.0 ms");

  const onUtilisation = (ms) => user.onPlot("GPU utilisation plot", ms / 150);
  await user.drag(await onUtilisation(19), await onUtilisation(49));
  await sees(() => user.text("[aria-label=Range] header"), /Frames 1–4/);
  await sees(
    () => user.rows("GPU work in the range", "Name"),
    ["scene", "lighting", "shadow", "barrier"],
  );
  await sees(() => user.fact("main", "Worst"), "10.0 ms");
});

test("the tree folds, searches, groups and colours", async (user) => {
  const names = () => user.rows("Events", "Event");
  await user.open("game", { pane: "tree", frames: 3 });
  await sees(
    async () => (await names()).slice(-6),
    ["scene", "shadow", "barrier", "lighting", "first draw", "second draw"],
  );

  await user.row("Events", "lighting").click();
  await user.page.keyboard.press("ArrowLeft");
  await sees(async () => (await names()).at(-1), "lighting");

  await user.page.getByLabel("Search").fill("SECOND");
  await sees(async () => (await names()).slice(-3), ["scene", "lighting", "second draw"]);

  await user.choose("Group by", "Pipeline");
  await sees(names, ["lit", "second draw"]);

  const colour = () => user.row("Events", "second draw").locator(".swatch").getAttribute("style");
  await sees(colour, /hue/);
  await user.choose("Colour by", "State change");
  await sees(colour, /neutral/);
});

test("an event leads to its call, pipeline, shaders and state", async (user) => {
  await user.open("game", { pane: "tree", frames: 3 });
  await user.row("Events", "second draw").click();
  await sees(() => user.fact(".details", "Duration"), "2.00 ms");
  const facts = await user.facts(".details");
  assert.equal(facts.Call, "vkQueueSubmit");
  assert.equal(facts.fragment, "main · 0000000000000abc");
  assert.equal(facts["cull mode"], "BACK");

  await user.click("button", "Show in timeline");
  await sees(() => user.place("zoom"), `${33 * MS}-${39 * MS}`);
});

test("the most expensive events come first, within a percentile range", async (user) => {
  await user.open("game", { pane: "expensive", kind: "pass", frames: "6-8" });
  const durations = () => user.rows("Events", "Duration");
  await sees(durations, ["34.0 ms", "4.00 ms", "4.00 ms", "2.00 ms", "2.00 ms", "2.00 ms"]);
  const counts = await user.page.locator(".histogram .column").allInnerTexts();
  assert.deepEqual(counts.filter(Boolean), ["5", "1"]);

  await user.choose("Percentiles", "90-100");
  await sees(durations, ["34.0 ms"]);
});

test("across frames a pass has its median and a hitch its cause", async (user) => {
  await user.open("game", { pane: "frames" });
  await sees(
    () => user.rows("Time in each frame", "Name", "Median", "Worst"),
    [
      ["lighting", "4.00 ms", "34.0 ms"],
      ["shadow", "2.00 ms", "2.00 ms"],
    ],
  );
  await sees(() => user.rows("Hitches", "Frame", "Duration"), [["7", "40.0 ms"]]);
  await sees(() => user.row("What differed", "lighting").innerText(), /30\.0 ms/);

  await user.row("Hitches", "40.0 ms").dblclick();
  await sees(() => user.place("zoom"), `${68 * MS}-${112 * MS}`);
});

test("a needless barrier is flagged, with its stages", async (user) => {
  await user.open("game", { pane: "barriers", frames: "1-4", needless: "on" });
  await sees(() => user.rows("Barriers", "Per frame", "Needless"), [["1.00 ms", "4"]]);
  await sees(
    () => user.row("Parts", "target").innerText(),
    /FRAGMENT_SHADER.*SHADER_READ.*GENERAL/s,
  );
});

test("state changes and redundant sets are counted", async (user) => {
  await user.open("game", { pane: "state", frames: "1-5" });
  await sees(
    async () => (await user.rows("By state", "State", "Changes", "Redundant")).sort(),
    [
      ["pipeline", "5", "0"],
      ["scissor", "0", "5"],
    ],
  );
});

test("a target has its format and the pass that writes it", async (user) => {
  await user.open("game", { pane: "targets", frames: "1-5" });
  await sees(
    () => user.rows("Targets", "Target", "Format", "Per frame"),
    [["target", "R8G8B8A8_UNORM", "4.00 ms"]],
  );
  await sees(
    () => user.rows("Written by", "Pass", "Load", "Store"),
    [["lighting", "CLEAR", "STORE"]],
  );
});

test("a pipeline has its time, hash and compile", async (user) => {
  await user.open("game", { pane: "pipelines" });
  await sees(
    () => user.rows("Most expensive pipelines", "Pipeline", "Hash", "Per frame"),
    [["lit", "000000000000f00d", "3.00 ms"]],
  );
  await sees(() => user.rows("Longest compiles", "Frame", "Duration"), [["7", "20.0 ms"]]);

  await user.row("Most expensive pipelines", "lit").click();
  await sees(() => user.fact(".details", "cull mode"), "BACK");
});

test("a finding links to its place", async (user) => {
  await user.open("game", { pane: "findings" });
  await user.page
    .locator(".finding", { hasText: /compil/i })
    .getByRole("link")
    .click();
  await sees(() => user.text("main h1"), "Timeline");
  await sees(() => user.fact(".details", "Duration"), "20.0 ms");
});

test("the system pane names the device", async (user) => {
  await user.open("game", { pane: "system" });
  await sees(() => user.rows("Devices", "Name"), ["Test GPU"]);
  await sees(() => user.row("Recording", "memory_bytes").innerText(), /16.0 GiB/);
});

test("a frame that deep capture slowed down leaves the overview's scale", async (user) => {
  await user.open("deep");
  const [x, y] = await user.onPlot("Frame time plot", 25 / 1040);
  const { height } = await user.page.locator(".u-over").first().boundingBox();

  // Steady frames come near the top, and their GPU time fills half of that.
  await sees(async () => (await user.pixel([x, y + height / 4]))[3] > 0, true);
  assert.equal((await user.pixel([x, y - height / 5]))[3], 0);
  await user.page.mouse.move(...(await user.onPlot("Frame time plot", 0.5)));
  await sees(() => user.fact(".tooltip", "Slowed by"), "deep capture");
});
