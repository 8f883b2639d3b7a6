// On the trace of support/shaded.py.

import assert from "node:assert/strict";
import { MS, sees, test } from "../../visitor.mjs";

const line = (user, number) => user.page.locator(`.listing tr[data-line="${number}"]`);
const cellsOf = (user, number) => line(user, number).locator("td").allTextContents();
const current = (user) => user.text('.listing tr[aria-current="true"] code');
const headings = (user) => user.page.locator(".listing th").allTextContents();
const ranking = (user, title) =>
  user.page.locator(`[aria-label="${title}"] li > :is(span, b)`).allTextContents();
const MEASURED_FRAME = { pane: "timeline", zoom: `${30 * MS}-${40 * MS}` };

test("a shader opens from the list, with its heat and its totals", async (user) => {
  await user.open("shaded", { pane: "shaders" });
  await sees(
    async () => (await user.rows("Shaders", "Stage", "Time", "Basis", "Lanes (sampled)"))[0],
    ["fragment", "50.0%", "sampled", "75.0%"],
  );
  await user.click("link", "fragment");

  await sees(
    () => cellsOf(user, 2),
    ["70.0%", "3,200", "50.0%", "2", "", "    return x * x; // {"],
  );
  assert.deepEqual(await headings(user), [
    ...["Time (sampled)", "Runs (counted)", "Lanes (sampled)", "lit.frag"],
  ]);
  const bar = (number) =>
    line(user, number)
      .locator(".heat")
      .evaluate((cell) => Math.round(Number.parseFloat(cell.style.backgroundSize)));
  assert.deepEqual([await bar(2), await bar(7), await bar(1)], [100, 29, 0]);
  assert.deepEqual(await ranking(user, "Instruction classes"), [
    ...["arithmetic", "76.0%", "control", "20.0%", "memory", "4.0%"],
  ]);
  assert.deepEqual(await ranking(user, "Functions"), ["main", "100.0%", "heavy", "70.0%"]);
  assert.equal(await user.fact(".totals", "Waves timed"), "50");

  await user.page.getByText("Columns").click();
  await user.page.getByLabel("Runs (counted)").uncheck();
  await sees(() => headings(user), ["Time (sampled)", "Lanes (sampled)", "lit.frag"]);
});

test("a folded block shows the time that it hides, and opens for a jump", async (user) => {
  const numbers = () => user.page.locator(".listing td.line").allTextContents();
  await user.open("shaded", { pane: "code" });
  await user.click("button", "Fold line 6");
  await sees(numbers, ["1", "2", "3", "4", "5", "6", "8", "9", "10", "11"]);
  assert.equal((await cellsOf(user, 6))[0], "26.0%");

  await user.click("button", "Unfold all");
  await user.click("button", "Fold all");
  await sees(numbers, ["1", "4"]);
  await user.page.locator('[aria-label="Costliest lines"] a').first().click();
  await sees(numbers, ["1", "2", "3", "4"]);
});

test("calls and branches are followed, across files too, and Back returns", async (user) => {
  await user.open("shaded", { pane: "code" });
  await line(user, 9).getByRole("link").click();
  await sees(() => current(user), "float distant()");
  await sees(() => line(user, 303).locator("code").textContent(), "    return 0.0;");
  assert.ok((await user.page.locator(".listing tr").count()) < 80);
  await user.click("button", "Back");
  await sees(() => current(user), /light = distant\(\);/);

  await user.choose("Listing", "SPIR-V");
  await line(user, 27).getByRole("link", { name: "%12" }).click();
  await sees(() => current(user), /%12 = OpLabel/);
  await line(user, 29).getByRole("link", { name: /heavy/ }).click();
  await sees(() => current(user), /= OpFunction %float/);
  await user.click("button", "Back");
  await user.click("button", "Back");
  await sees(() => current(user), /OpBranchConditional/);

  await user.click("link", "lit.frag:7");
  await sees(() => current(user), /light = heavy\(light\);/);
});

test("a token lights up everywhere, and the scroll bar marks hits and hot lines", async (user) => {
  const marks = (kind) =>
    user.page.locator(`.marks .${kind}`).evaluateAll((all) => all.map(({ title }) => title));
  await user.open("shaded", { pane: "code" });
  await sees(
    () => marks("hot"),
    ["Line 2: 70.0%", "Line 5: 4.0%", "Line 6: 6.0%", "Line 7: 20.0%"],
  );

  await line(user, 5).getByText("light").click();
  await sees(() => user.page.locator("code .lit").count(), 5);
  assert.deepEqual(await marks("lit"), ["Line 5", "Line 6", "Line 7", "Line 9"]);

  await user.choose("Listing", "far.glsl");
  await user.page.getByLabel("Search").fill("RETURN");
  await sees(() => marks("found"), ["Line 303"]);
  await user.page.keyboard.press("Enter");
  await sees(() => user.text("code .found"), "return");
  await sees(() => user.text("main output"), "1 of 1");
});

test("waves in flight lie under the timeline, by stage, pipeline or limit", async (user) => {
  const hover = async (time) => {
    await user.page.mouse.move(...(await user.onStrip("Waves in flight", time - 0.1 * MS)));
    await user.page.mouse.move(...(await user.onStrip("Waves in flight", time)));
    return user.facts(".tooltip");
  };
  const isPainted = async (time, level) =>
    (await user.pixel(await user.onStrip("Waves in flight", time, level)))[3] > 0;
  await user.open("shaded", { pane: "timeline", zoom: `0-${10 * MS}` });
  await user.click("link", "Go to the nearest waves");
  await sees(() => hover(33.3 * MS), { fragment: "200.0" });
  assert.deepEqual(
    [await isPainted(34.3 * MS, 0.4), await isPainted(34.3 * MS, 0.6)],
    [true, false],
  );

  await user.choose("Colour waves by", "Pipeline");
  await user.choose("Overlay", "Render targets");
  await sees(() => hover(31.5 * MS), { lit: "10.0", During: "colour buffer" });
  await user.choose("Colour waves by", "Limiting factor");
  await user.choose("Overlay", "Markers");
  await sees(() => hover(34.5 * MS), { registers: "100.0", During: "lighting" });
});

test("one wave can be picked out, beside the rays and the theoretical occupancy", async (user) => {
  const tipAt = async (title, time, level) => {
    await user.page.mouse.move(...(await user.onStrip(title, time, level)));
    return user.facts(".tooltip");
  };
  await user.open("shaded", { ...MEASURED_FRAME, each: "on" });
  await user.page.locator(".strips").evaluate((strips) => strips.scrollTo(0, strips.scrollHeight));
  await user.settle();
  await sees(() => tipAt("Rays traced", 37 * MS), { Rate: "2.0 a µs" });
  await sees(() => tipAt("Occupancy", 33 * MS), { Occupancy: "50.0%", "Limited by": "registers" });

  await sees(async () => (await tipAt("Each wave", 34.5 * MS, 0.37)).Duration, "3.00 ms");
  await user.page.mouse.click(...(await user.onStrip("Each wave", 34.5 * MS, 0.37)));
  await sees(() => user.text('[aria-label="Each wave"] header'), /Wave 3.*fragment.*3\.00 ms/s);
});

test("the occupancy pane narrows its histogram to a shader", async (user) => {
  const counts = () => user.page.locator(".histogram .column").allTextContents();
  await user.open("shaded", { pane: "occupancy" });
  await sees(
    () => user.rows("Theoretical", "Stage", "Occupancy", "Limited by"),
    [
      ["vertex", "50.0%", "registers"],
      ["fragment", "50.0%", "registers"],
    ],
  );
  await sees(counts, ["1", "3"]);

  await user.row("Waves", "fragment").click();
  await sees(counts, ["2"]);
  await sees(() => user.fact('[aria-label="Its longest wave"]', "Duration"), "3.00 ms");
  await user.click("link", "Show in timeline");
  await sees(() => user.text('[aria-label="Each wave"] header'), /Wave 3/);
});

test("the ray tracing pane has the shader table, traces and builds", async (user) => {
  await user.open("shaded", { pane: "rays" });
  await sees(
    () =>
      user.rows("Shader table", "Stage", "Calls (counted)", "Lanes (sampled)", "Rays (counted)"),
    [
      ["raygen", "4,000", "100.0%", "4,000"],
      ["miss", "1,000", "25.0%", ""],
    ],
  );
  assert.deepEqual(await user.rows("Traces", "Pipeline", "Indirect"), [["tracer", "yes"]]);
  assert.deepEqual(await user.rows("Builds", "Mode", "Primitives"), [["UPDATE_KHR", "12"]]);
  assert.deepEqual(await user.rows("Acceleration", "Name", "Size"), [["world", "1.00 MiB"]]);
});
