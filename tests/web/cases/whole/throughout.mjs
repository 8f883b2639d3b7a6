import assert from "node:assert/strict";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { sees, test } from "../../visitor.mjs";

const HOSTILE = '=1+1<img src=x onerror="document.title=7">\t</td>&amp;';

/** What each pane's `main` holds, by the pane's title in the navigation. */
async function visitEveryPane(user) {
  const texts = {};
  for (const link of await user.page.locator("nav a").all()) {
    await link.dispatchEvent("click");
    await user.settle();
    texts[await link.textContent()] = await user.page.locator("main").textContent();
    assert.equal(await user.page.locator("img[onerror]").count(), 0);
  }
  return texts;
}

test("hostile names stay text in every pane and on the clipboard", async (user) => {
  await user.open("hostile", { pane: "pipelines" });
  await user.row("Most expensive pipelines", "img").click();
  await sees(() => user.page.locator(".details h1").textContent(), HOSTILE);
  await user.page.keyboard.press("Control+c");
  await sees(
    async () => (await user.clipboard()).split("\n")[1].split("\t")[1],
    `'${HOSTILE.replace("\t", " ")}`,
  );

  const texts = await visitEveryPane(user);
  const without = Object.keys(texts).filter((pane) => !texts[pane].includes(HOSTILE));
  assert.deepEqual(without, ["SQL"]);
});

test("an empty pane says what would fill it", async (user) => {
  await user.open("bare");
  const texts = await visitEveryPane(user);
  const silent = Object.keys(texts).filter(
    (pane) => !/strobo record|strobo doctor|--detail|--frame-label/.test(texts[pane]),
  );
  assert.deepEqual(silent, ["Findings", "System", "SQL"]);
  assert.match(texts["State changes"], /--detail draws/);
});

test("the selection follows from pane to pane, and Back retraces it", async (user) => {
  const selected = () => user.text('main [aria-selected="true"]');
  await user.open("game", { pane: "expensive", kind: "pass", frames: 7 });
  await user.row("Events", "34.0 ms").click();
  await user.click("link", "Event tree");
  await sees(selected, /lighting.*34\.0 ms/s);
  await user.page.reload();
  await sees(selected, /lighting.*34\.0 ms/s);

  await user.page.goBack();
  await sees(() => user.text("main h1"), "Most expensive events");
  await sees(() => user.text(".details h1"), "lighting");
  await user.page.goBack();
  await sees(() => user.page.locator(".details").count(), 0);
});

test("keys move through rows and panes", async (user) => {
  const { keyboard } = user.page;
  await user.open("game", { pane: "resources", at: "level" });
  await user.grid("Resources").press("ArrowDown");
  await keyboard.press("ArrowDown");
  await sees(() => user.text(".details h1"), "target");
  await keyboard.press("Escape");
  await sees(() => user.page.locator(".details").count(), 0);

  await keyboard.press("/");
  await keyboard.type("me]");
  await sees(() => user.place("search"), "me]");
  await keyboard.press("Tab");
  await keyboard.press("]");
  await sees(() => user.text("main h1"), "Snapshot delta");
  await keyboard.press("?");
  await sees(() => user.text("dialog[open]"), /Zoom the timeline/);
});

test("a long table holds few rows, and sorts and copies them all", async (user) => {
  const sql = "SELECT name, start_ns FROM event WHERE kind = 'dispatch' ORDER BY start_ns";
  await user.open("crowd", { pane: "sql", sql });
  const names = () => user.rows("Result", "name");
  await user.grid("Result").press("End");
  await sees(async () => (await names()).at(-1), "kernel 2999");
  assert.ok((await names()).length < 60);

  await user.click("button", "start_ns");
  await sees(async () => (await names()).at(-1), "kernel 0");
  await user.page.locator("[aria-label=Result] header button").click();
  await sees(async () => (await user.clipboard()).split("\n").length, 3002);
  assert.match(await user.clipboard(), /^name\tstart_ns\nkernel 2999\t2999000000\n/);
});

test("the SQL console answers, and explains a mistake", async (user) => {
  await user.open("game", { pane: "sql" });
  await user.click("button", "Run Ctrl+Enter");
  await sees(() => user.rows("Result", "label", "passes", "ms"), [["scene", "24", "102"]]);

  await user.page.getByLabel("SQL").fill("SELECT 0 AS kind");
  await user.page.keyboard.press("Control+Enter");
  await sees(() => user.rows("Result", "kind"), ["0"]);

  await user.page.getByLabel("SQL").fill("SELECT colour FROM event");
  await user.page.keyboard.press("Control+Enter");
  await sees(() => user.text("[role=status]"), /no such column: colour/);
});

test("time units and themes apply everywhere", async (user) => {
  const background = () =>
    user.page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await user.open("game");
  await user.choose("Units", "µs");
  await sees(() => user.fact("main", "Median"), "10,000.000 µs");

  await sees(background, "rgb(255, 255, 255)");
  await user.page.emulateMedia({ colorScheme: "dark" });
  await sees(background, "rgb(22, 25, 31)");
  await user.choose("Theme", "Light");
  await user.click("link", "Timeline");
  await sees(background, "rgb(255, 255, 255)");
});

test("canvases have every pixel of a dense display", async (user) => {
  const page = await user.page.context().browser().newPage({ deviceScaleFactor: 2 });
  await page.goto(`${user.addresses.game}#pane=timeline`);
  const densities = (canvases) => [
    ...new Set(canvases.map((each) => each.width / each.clientWidth)),
  ];
  await page.locator(".strip canvas").first().waitFor();
  await sees(() => page.locator("canvas").evaluateAll(densities), [2]);
  await page.close();
});

test("the page works through a port forwarded under another name", async (user) => {
  const address = new URL(user.addresses.game);
  const port = Number(address.port);
  const tunnel = createServer((near) => {
    const far = connect(port, "127.0.0.1");
    near.on("error", () => far.destroy());
    near.pipe(far).pipe(near);
    near.unref();
    far.unref();
  });
  await once(tunnel.listen(0, "127.0.0.1").unref(), "listening");
  address.host = `localhost:${tunnel.address().port}`;

  await user.page.goto(`${address}#pane=memory`);
  await user.settle();
  await user.page.mouse.click(...(await user.onPlot("Resources, by kind plot", 0.3)));
  await user.row("Snapshots", "Snapshot 1").getByText("Remove").click();
  await sees(() => user.rows("Snapshots", "Snapshot"), ["menu", "level"]);
  tunnel.close();
});
