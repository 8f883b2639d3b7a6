import assert from "node:assert/strict";
import { sees, test } from "../../visitor.mjs";

const MENU_TO_LEVEL = { base: "menu", at: "level" };

test("a click on the memory timeline makes a snapshot that is kept", async (user) => {
  await user.open("game", { pane: "memory" });
  const point = await user.onPlot("Resources, by kind plot", 0.3);
  await user.page.mouse.move(...point);
  await sees(() => user.facts(".tooltip"), { buffer: "2.00 MiB", image: "8.00 MiB" });

  const snapshots = () => user.rows("Snapshots", "Snapshot", "Resources");
  await user.page.mouse.click(...point);
  await user.row("Snapshots", "Snapshot 1").waitFor();
  await user.page.reload();
  await sees(snapshots, [
    ["menu", "3"],
    ["Snapshot 1", "2"],
    ["level", "3"],
  ]);

  await user.click("button", "Remove");
  await sees(snapshots, [
    ["menu", "3"],
    ["level", "3"],
  ]);
});

test("a heap shows what is allocated and bound at a point", async (user) => {
  const amounts = () => user.page.locator(".meters .amount").allInnerTexts();
  await user.open("game", { pane: "heaps", at: "end" });
  await sees(amounts, ["256 MiB", "64.0 MiB", "26.0 MiB", "38.0 MiB"]);
  await user.choose("At", "menu");
  await sees(amounts, ["256 MiB", "64.0 MiB", "14.0 MiB", "50.0 MiB"]);
});

test("the treemap gives area in proportion to size", async (user) => {
  await user.open("game", { pane: "treemap", at: "level" });
  const box = await user.page.getByLabel("Resources by size").boundingBox();
  const across = (share) => [box.x + share * box.width, box.y + box.height / 3];

  await user.page.mouse.move(...across(16 / 26 - 0.02));
  await sees(() => user.text(".tooltip h3"), "terrain");
  await user.page.mouse.click(...across(16 / 26 + 0.02));
  await sees(() => user.text(".details h1"), "target");
});

test("an allocation shows where its resources lie", async (user) => {
  await user.open("game", { pane: "allocations", at: "level" });
  await sees(
    () => user.rows("Layout", "Size", "Name"),
    [
      ["8.00 MiB", "target"],
      ["4.00 MiB", ""],
      ["2.00 MiB", "mesh"],
      ["18.0 MiB", ""],
      ["16.0 MiB", "terrain"],
      ["16.0 MiB", ""],
    ],
  );
  const box = await user.page.getByLabel("The allocation's layout").boundingBox();
  await user.page.mouse.move(box.x + (box.width * 13) / 64, box.y + 10);
  await sees(() => user.text(".tooltip h3"), "mesh");
});

test("resources have cards, filters and a history", async (user) => {
  await user.open("game", { pane: "resources", at: "menu" });
  await sees(() => user.facts("main .cards"), { Image: "8.00 MiB (1)", Buffer: "6.00 MiB (2)" });
  await user.choose("Kind", "buffer");
  await sees(() => user.rows("Resources", "Name"), ["staging", "mesh"]);

  await user.row("Resources", "staging").click();
  await sees(() => user.text(".history li:last-child"), /^40.000 ms\s+destroy/);
});

test("the delta changes sign when the snapshots are switched", async (user) => {
  await user.open("game", { pane: "delta" });
  await sees(() => user.fact("main .cards", "Buffer"), "+12.0 MiB (0)");
  await sees(() => user.rows("Change by heap", "Bound"), ["+12.0 MiB"]);
  await user.click("button", "Switch snapshots");
  await sees(() => user.fact("main .cards", "Buffer"), "-12.0 MiB (0)");
});

test("the leak finder sorts resources into three classes", async (user) => {
  const names = () => user.rows("Resources", "Name");
  await user.open("game", { pane: "leaks", ...MENU_TO_LEVEL });
  await sees(names, ["terrain"]);
  const totals = await user.page.locator(".classes output").allInnerTexts();
  assert.deepEqual(totals, ["4.00 MiB (1)", "10.0 MiB (2)", "16.0 MiB (1)"]);

  await user.page.getByLabel("Base only").check();
  await user.page.getByLabel("Both").check();
  await sees(names, ["staging", "target", "mesh", "terrain"]);
  await user.page.getByLabel("Least size").fill("23");
  await sees(names, ["target", "terrain"]);
  await user.page.getByLabel("Search").fill("targ");
  await sees(names, ["target"]);

  await user.row("Resources", "target").dblclick();
  await sees(() => [user.place("pane"), user.place("at")], ["resources", "menu"]);
  await sees(() => user.text(".details h1"), "target");
});

test("clicks that outrun the server make one snapshot for each place", async (user) => {
  let release;
  const clicked = new Promise((resolve) => {
    release = resolve;
  });
  await user.open("awkward", { pane: "memory" });
  await user.page.route("**/api/snapshot*", (route) => clicked.then(() => route.continue()));
  await user.page.mouse.dblclick(...(await user.onPlot("Resources, by kind plot", 0.3)));
  await user.page.mouse.click(...(await user.onPlot("Resources, by kind plot", 0.6)));
  release();
  await sees(() => user.rows("Snapshots", "Snapshot"), ["Snapshot 1", "Snapshot 2"]);
});

test("the treemap keeps heaps of one name apart", async (user) => {
  await user.open("awkward", { pane: "treemap" });
  const box = await user.page.getByLabel("Resources by size").boundingBox();
  const heapAt = async (share) => {
    await user.page.mouse.move(box.x + share * box.width, box.y + 10);
    return user.fact(".tooltip", "Size");
  };
  await sees(() => heapAt(0.3), "3.00 MiB");
  await sees(() => heapAt(0.9), "1.00 MiB");
});
