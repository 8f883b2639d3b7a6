import { sees, test } from "../../visitor.mjs";

test("the ranks pane shows each rank's shares, and the straggler", async (user) => {
  await user.open("job", { pane: "ranks" });
  await sees(() => user.text(".rank-bars .straggler"), "rank 1");
  await sees(
    () => user.rows("Each rank's mean step", "Process", "Communication"),
    [
      ["rank 0", "7.00 ms"],
      ["rank 1", "3.00 ms"],
      ["rank 2", "7.00 ms"],
    ],
  );
});

test("a gap in the GPU's work opens in the timeline", async (user) => {
  await user.open("job", { pane: "idle" });
  await user.row("Causes", "something else").dblclick();
  await sees(() => user.text("main h1"), "Timeline");
});
