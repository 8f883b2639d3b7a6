import { MS, sees, test } from "../../visitor.mjs";

const boxes = (user) => user.page.locator(".flame button").allTextContents();

test("a gap in the GPU's work leads to the flame graph of just that time", async (user) => {
  await user.open("stalled", { pane: "cpu" });
  await sees(() => user.rows("Functions", "Function"), ["present", "<load>", "draw", "inflate"]);

  await user.row("The GPU's longest gaps", "<load>").click();
  await sees(
    async () => (await user.rows("Functions", "Function", "Time"))[0],
    ["<load>", "50.0 ms"],
  );
  await user.click("button", "inflate");
  await sees(() => boxes(user), ["worker (4001)", "work", "inflate"]);
});

test("the timeline shows when each thread ran", async (user) => {
  await user.open("stalled", { pane: "timeline", zoom: `${40 * MS}-${120 * MS}` });
  const colourAt = async (time) => user.pixel(await user.onStrip("worker (4001)", time * MS));
  await sees(async () => String(await colourAt(65.5)) !== String(await colourAt(95.5)), true);

  await user.page.mouse.move(...(await user.onStrip("worker (4001)", 65 * MS)));
  await sees(() => user.fact(".tooltip", "Running"), "100.0%");
});
