import assert from "node:assert/strict";
import { MS, sees, test } from "../../visitor.mjs";

const FRAMES_2_AND_3 = { pane: "timeline", zoom: `${20 * MS}-${40 * MS}` };

const zoomOf = (user) => user.place("zoom").split("-").map(Number);

test("overlapping passes are both selectable and neither holds the other", async (user) => {
  await user.open("crowd", { pane: "timeline", zoom: `0-${600 * MS}` });
  for (const [row, name] of ["A", "B"].entries()) {
    await user.page.mouse.click(...(await user.onLane("passes", 300 * MS, row)));
    await sees(() => user.text(".details h1"), name);
    assert.equal(await user.page.locator(".details [aria-label=Inside]").count(), 0);
  }
});

test("intervals stored out of order are drawn at every zoom", async (user) => {
  for (const [start, length] of [
    [0, 3000],
    [1000, 400],
    [2900, 20],
    [7, 1],
  ]) {
    await user.open("crowd", { pane: "timeline", zoom: `${start * MS}-${(start + length) * MS}` });
    for (const share of [0.03, 0.41, 0.97]) {
      const time = Math.floor(start + share * length) + 0.4;
      await sees(async () => {
        const [red, , blue] = await user.pixel(await user.onLane("commands", time * MS));
        return [time, red > blue + 50];
      }, [time, true]);
    }
  }
  await user.page.mouse.move(...(await user.onLane("commands", 7.5 * MS)));
  await sees(() => user.text(".tooltip h3"), "kernel 7");
});

test("a call marks its GPU work and the reverse", async (user) => {
  await user.open("game", FRAMES_2_AND_3);
  const opacity = async (band, time) => (await user.pixel(await user.onLane(band, time * MS)))[3];
  const marked = async (band, ...times) => {
    const opacities = await Promise.all(times.map((time) => opacity(band, time)));
    return opacities.map((each) => each === 255);
  };

  await user.page.mouse.click(...(await user.onLane("calls", 20.6 * MS)));
  await sees(() => marked("passes", 25.3, 35.3), [true, false]);
  await sees(() => user.rows("Its GPU work", "Delay from call"), ["500 µs"]);

  await user.page.mouse.click(...(await user.onLane("passes", 35.3 * MS)));
  await sees(() => marked("calls", 20.6, 30.6), [false, true]);
  await sees(() => user.fact(".details", "Delay from call"), "3.50 ms");
});

test("the event list follows the timeline and shares its selection", async (user) => {
  await user.open("game", { pane: "timeline", zoom: `${21.5 * MS}-${22.5 * MS}` });
  await sees(() => user.rows("Events in view", "Kind"), ["submit", "label", "pass"]);

  await user.page.mouse.click(...(await user.onLane("passes", 22 * MS)));
  await sees(() => user.text('.grid [aria-selected="true"]'), /shadow/);
});

test("the timeline zooms and pans by keys, wheel and drag", async (user) => {
  await user.open("game", FRAMES_2_AND_3);
  await user.page.getByRole("application").press("d");
  await sees(() => zoomOf(user), [24 * MS, 44 * MS]);

  await user.drag(await user.onLane("passes", 30 * MS), await user.onLane("passes", 40 * MS));
  await sees(() => zoomOf(user).map((time) => Math.round(time / MS)), [14, 34]);

  await user.page.mouse.move(...(await user.onLane("passes", 24 * MS)));
  await user.page.mouse.wheel(0, -100);
  await sees(() => zoomOf(user)[0] > 15 * MS && zoomOf(user)[1] < 33 * MS, true);
});

test("missed vsyncs are marked, as estimates", async (user) => {
  const redColumns = () =>
    user.page.locator(".timeline canvas").evaluate((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, canvas.height - 4, canvas.width, 1);
      return (
        data.filter((red, at) => at % 4 === 0 && red > data[at + 1] + 100).length / devicePixelRatio
      );
    });
  await user.open("game", { pane: "timeline", zoom: `${45 * MS}-${135 * MS}`, refresh: 100 });
  await sees(redColumns, 3);
  await sees(() => user.text("main .legend"), /Estimated vsync, 100.0 Hz/);

  await user.choose("Vsync", "Hidden");
  await sees(redColumns, 0);
});

test("a strip shares the timeline's axis, pans it and resizes", async (user) => {
  await user.open("game", { pane: "timeline", zoom: `${60 * MS}-${120 * MS}` });
  const filled = async (time) => (await user.pixel(await user.onStrip("GPU busy", time, 0.75)))[3];
  await sees(async () => [await filled(69 * MS), (await filled(71 * MS)) > 0], [0, true]);
  await user.page.mouse.move(...(await user.onStrip("GPU busy", 71 * MS)));
  await sees(() => user.fact(".tooltip", "GPU busy"), "92.5%");

  const [from, to] = [80, 90].map((time) => user.onStrip("GPU busy", time * MS));
  await user.drag(await from, await to);
  await sees(() => zoomOf(user).map((time) => Math.round(time / MS)), [50, 110]);

  const { x, y } = await user.page.getByLabel("Height of GPU busy").boundingBox();
  await user.drag([x + 300, y + 2], [x + 300, y + 42]);
  await sees(() => user.place("height.busy"), "84");
  assert.equal((await user.page.locator(".strip canvas").first().boundingBox()).height, 84);
});

test("a zone marks the calls in it and their GPU work", async (user) => {
  await user.open("game", FRAMES_2_AND_3);
  const isMarked = async (time) => (await user.pixel(await user.onLane("passes", time)))[3] === 255;

  await user.page.mouse.click(...(await user.onLane("zones", 31.5 * MS)));
  await sees(() => user.fact(".details", "In recorded calls"), "200 µs");
  await sees(() => user.rows("Calls in it", "Call"), ["vkQueueSubmit"]);
  await sees(() => Promise.all([25.3 * MS, 35.3 * MS].map(isMarked)), [false, true]);

  await user.click("button", "Zoom to it");
  await sees(() => zoomOf(user), [28 * MS, 34 * MS]);
});

test("sorting a list that is cut brings in the rows that it lacked", async (user) => {
  await user.open("crowd", { pane: "timeline", zoom: `0-${3000 * MS}` });
  await sees(() => user.text('[aria-label="Events in view"] header'), /first 500 of 3,002/);
  await user.click("button", "Start");
  await sees(async () => (await user.rows("Events in view", "Name"))[0], "kernel 2999");
});

test("the timeline moves while its answers are late, and links follow it", async (user) => {
  await user.open("game", FRAMES_2_AND_3);
  const picture = () => user.page.locator(".timeline canvas").evaluate((each) => each.toDataURL());
  const before = await picture();

  await user.page.route("**/api/report*", () => {});
  await user.page.getByRole("application").press("d");
  await sees(async () => (await picture()) !== before, true);
  await user.page.locator(".top-bar .waiting").waitFor();
  const link = user.page.getByRole("link", { name: "Overview" });
  await sees(() => link.getAttribute("href"), /zoom=24000000-44000000/);
});
