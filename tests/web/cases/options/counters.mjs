import { MS, sees, test } from "../../visitor.mjs";

const WHOLE = { pane: "timeline", zoom: `0-${110 * MS}` };

test("counters lie under the timeline, with their means over the chosen range", async (user) => {
  await user.open("in_flight", { ...WHOLE, frames: "2-3" });
  await sees(() => user.text('.strip[aria-label="sm_active"] .strip-name span'), "mean 35%");
  const opacity = async (time) => (await user.pixel(await user.onStrip("sm_active", time)))[3];
  await sees(async () => (await opacity(91 * MS)) > (await opacity(61 * MS)), true);

  await user.page.mouse.move(...(await user.onStrip("dram_read", 40 * MS)));
  await sees(() => user.fact(".tooltip", "Value"), "200 KiB/s");
});

test("the user chooses which counters are shown", async (user) => {
  await user.open("in_flight", WHOLE);
  const shown = () => user.page.locator(".strip-name b").allInnerTexts();
  await user.choose("Add a counter", "process_cpu");
  await user.click("button", "Hide sm_active");
  await sees(async () => (await shown()).slice(-2), ["dram_read", "process_cpu"]);

  await user.click("button", "Hide dram_read");
  await user.click("button", "Hide process_cpu");
  await sees(async () => (await shown()).filter((name) => name.includes("_")), []);
});

test("the counters pane gives a range's aggregates, and one counter in each frame", async (user) => {
  await user.open("in_flight", { pane: "counters", frames: "2-3" });
  await sees(
    () => user.rows("Counters", "Counter", "Mean", "Total"),
    [
      ["dram_read", "350 KiB/s", "7.00 KiB"],
      ["process_cpu", "2.5%", ""],
      ["sm_active", "35%", ""],
    ],
  );

  await user.row("Counters", "sm_active").click();
  await sees(() => user.rows("sm_active in each frame", "Mean"), ["30%", "40%"]);
});

test("the live pane gives a rate with its unit", async (user) => {
  await user.page.route("**/api/trace*", async (route) => {
    const json = await (await route.fetch()).json();
    const { columns, rows } = json.tables.find(({ key }) => key === "trace");
    rows[0][columns.findIndex(({ key }) => key === "live")] = true;
    await route.fulfill({ json });
  });
  await user.open("in_flight", { pane: "live", paused: "on" });
  await sees(() => user.text('[aria-label="Counter"] header'), /800 KiB\/s/);
});

test("a counter with a comma in its name can be shown", async (user) => {
  await user.open("awkward", { pane: "timeline" });
  await user.page.getByLabel("Add a counter").selectOption({ index: 1 });
  await sees(() => user.page.locator(".strip-name b").last().textContent(), "enemies,  near");
});

test("a counter's frame opens in the timeline, whatever is selected", async (user) => {
  await user.open("awkward", { pane: "expensive", kind: "pass", frames: 1 });
  await user.row("Events", "lighting").click();
  await user.page.getByLabel("Frames").fill("5");
  await user.page.keyboard.press("Enter");
  await user.click("link", "Counters");
  await user.row("Counters", "enemies").click();
  await user.row("enemies", "5").dblclick();
  await sees(() => user.place("zoom"), `${49.5 * MS}-${60.5 * MS}`);
});
