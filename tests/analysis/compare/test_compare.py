"""`strobo compare`, on runs whose differences are known by construction."""

import itertools
import json
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.foreign import chrome, complete, row, write
from support.harness import sample
from support.memory import HEAP, MIB, MemoryScript
from support.noise import may_be_disturbed
from support.scribe import pick

MS = 1_000_000
PASSES = {"shadows": 2 * MS, "lighting": 5 * MS, "sky": 1 * MS}


def make_run(strobo, name, passes=PASSES, frames=60, noise=0.01, gpu="Some GPU", more=()):
    """Each frame has a numbered label, and in that a label around each pass."""
    dice = random.Random(name)
    ids = itertools.count(100)
    rows = [row("device", id=1, name=gpu), *more]
    now = 0
    for number in range(frames):
        frame, outer, start = next(ids), next(ids), now
        for label, mean in passes.items():
            inner, time = next(ids), round(mean * dice.lognormvariate(0, noise))
            event = dict(frame=frame, start_ns=now, duration_ns=time)
            rows.append(row("event", id=inner, parent=outer, kind="label", name=label, **event))
            rows.append(row("event", id=next(ids), parent=inner, kind="pass", **event))
            now += time
        span = dict(start_ns=start, duration_ns=now - start)
        rows.append(row("event", id=outer, frame=frame, kind="label", name=f"f{number}", **span))
        rows.append(row("frame", id=frame, number=number, **span))
    return write(strobo, chrome(*rows), name).path


def compare(strobo, *arguments, status=0):
    return json.loads(strobo.run("compare", *arguments, "--format", "json", status=status).stdout)


def outcomes(rows):
    return [(change["name"], change["outcome"]) for change in rows]


def test_changes_are_matched_by_path_and_ranked_by_effect(strobo):
    base = make_run(strobo, "base", {**PASSES, "fog": MS // 10, "ui": MS})
    passes = {"shadows": MS, "lighting": 5 * MS, "sky": 3 * MS, "ui": MS, "bloom": MS // 2}
    report = compare(strobo, base, make_run(strobo, "new", passes))

    assert outcomes(report["passes"]) == [
        ("f# / sky", "slower"),
        ("f# / shadows", "faster"),
        ("f# / bloom", "appeared"),
        ("f# / fog", "vanished"),
    ]
    sky = report["passes"][0]
    assert sky["change_low"] < 2 < sky["change_high"] < 2.1
    assert sky["effect_ns"] == pytest.approx(2 * MS, rel=0.02)
    assert "gate" not in report


@pytest.mark.parametrize(
    "new, limit, status, reason",
    [
        ({}, "5", 0, "nothing is slower"),
        (dict(passes={**PASSES, "sky": 1.1 * MS}), "5%", 1, 'pass "f# / sky" is'),
        (dict(passes={**PASSES, "sky": 1.1 * MS}), "12.5%", 0, "nothing is slower"),
        (dict(passes={**PASSES, "bloom": MS}), "5%", 1, "slower"),
        (dict(passes={**PASSES, "sky": 9 * MS}, frames=5), "5%", 3, "too little data"),
        (dict(noise=0.4, frames=25), "5%", 3, "could be up to"),
    ],
    ids=["same", "above", "below", "appeared", "few frames", "noisy"],
)
def test_the_gate_fails_passes_or_says_that_it_cannot_tell(strobo, new, limit, status, reason):
    runs = make_run(strobo, "base"), make_run(strobo, "new", **new)
    gate = compare(strobo, *runs, "--fail-above", limit, status=status)["gate"]

    assert gate["verdict"] == {0: "passed", 1: "failed", 3: "undecided"}[status]
    assert reason in gate["reason"]


@pytest.mark.parametrize(
    "factors, status, outcome",
    [
        ([1.12, 1, 1, 1, 1, 1], 1, "slower"),
        ([1.12, 1.1, 1, 1, 1, 1], 1, "slower"),
        ([1.12] * 6, 1, "slower"),
        ([1.12, 0.93, 1.04, 0.96, 1.07, 1], 3, "maybe slower"),
        ([2, 0.93, 1.04, 0.96, 1.07, 1], 1, "slower"),
    ],
    ids=["one part", "two parts", "all alike", "all over", "far beyond the others"],
)
def test_single_runs_judge_a_part_by_how_the_others_moved(strobo, factors, status, outcome):
    base = make_run(strobo, "base", dict.fromkeys("abcdef", MS))
    new = make_run(strobo, "new", {name: MS * factor for name, factor in zip("abcdef", factors)})
    report = compare(strobo, base, new, "--fail-above", 5, status=status)

    assert ("f# / a", outcome) in outcomes(report["passes"])


def test_a_distribution_gives_each_side_s_times(strobo):
    base = make_run(strobo, "base", noise=0)
    new = make_run(strobo, "new", {**PASSES, "sky": 3 * MS}, frames=30, noise=0)
    report = compare(strobo, base, new, "--distribution", "passes:f# / sky")
    first, *between, last = report["distribution"]

    assert [(side["samples"], side["median_ns"]) for side in report["spread"]] == [
        (60, MS),
        (30, 3 * MS),
    ]
    assert (first["from_ns"], first["base_share"], first["new_share"]) == (MS, 1, 0)
    assert (last["to_ns"], last["base_share"], last["new_share"]) == (3 * MS, 0, 1)
    assert not any(each["base_share"] or each["new_share"] for each in between)


def test_a_run_passes_against_itself_however_noisy(strobo):
    run = make_run(strobo, "run", noise=0.4)
    assert compare(strobo, run, run, "--fail-above", 1)["overall"][0]["change"] == 0


def test_a_side_is_a_directory_or_a_list_and_short_runs_add_up(strobo):
    runs = {"base": [], "new": []}
    for (side, paths), index in itertools.product(runs.items(), range(4)):
        (strobo.directory / side).mkdir(exist_ok=True)
        passes = {**PASSES, "sky": (1.5 if side == "new" else 1) * MS}
        paths.append(make_run(strobo, f"{side}/{index}", passes, frames=5))

    for sides in (["base", "new/"], [*runs["base"], "vs", *runs["new"]]):
        report = compare(strobo, *sides, "--fail-above", 5, status=1)
        assert outcomes(report["passes"]) == [("f# / sky", "slower")]
        assert [run["side"] for run in report["runs"]] == ["base"] * 4 + ["new"] * 4


def test_kernels_without_frames_are_compared_per_execution(strobo):
    def kernels(name, gemm):
        times = itertools.islice(itertools.cycle([("gemm", gemm), ("relu", 10)]), 100)
        events = [
            complete(kernel, index * 1000, time + index % 3 / 10, "kernel")
            for index, (kernel, time) in enumerate(times)
        ]
        return write(strobo, chrome(*events), name).path

    report = compare(strobo, kernels("base", 100), kernels("new", 120), "--fail-above", 5, status=1)

    assert outcomes(report["pipelines"]) == [("gemm", "slower")]
    assert report["pipelines"][0]["effect_ns"] == pytest.approx(50 * 20_000, abs=100)


def test_resources_are_compared_at_their_peak_by_name_without_numbers(strobo):
    def buffers(*lives):
        return [
            row("resource", id=10 + n, kind="buffer", name=f"tile {n}", size=100, **life)
            for n, life in enumerate(lives)
        ]

    base = make_run(strobo, "base", more=buffers(dict(start_ns=0, end_ns=5), dict(start_ns=5)))
    new = make_run(strobo, "new", more=buffers(*[dict(start_ns=0)] * 3))
    (change,) = compare(strobo, base, new)["resources"]

    assert (change["name"], change["outcome"]) == ("buffer tile #", "larger")
    assert (change["base_bytes"], change["new_bytes"]) == (100, 300)


def holding(strobo, name, address):
    """1 MiB on a device that runs inside another, and so is listed by both."""
    script = MemoryScript(3)
    inner = script.add("device", process=script.process, parent=script.device, name="inner")
    for device, heap in ((script.device, HEAP), (inner, script.add("heap", device=inner))):
        script.allocation(MIB, heap=heap)
        script.resource(f"mesh {address}", MIB, device=device)
    return script.write(strobo, name).path


def test_memory_counts_on_one_level_of_devices_whatever_addresses_are_in_its_names(strobo):
    base, new = holding(strobo, "base", "0x7fa0"), holding(strobo, "new", "0x5c1e")
    report = compare(strobo, base, new, "--all")

    assert pick(report["memory"] + report["resources"], "name", "base_bytes", "new_bytes") == [
        ("peak allocated", MIB, MIB),
        ("buffer mesh #", MIB, MIB),
    ]


def test_snapshots_beside_a_run_are_no_run(strobo):
    (strobo.directory / "runs").mkdir()
    path = make_run(strobo, "runs/first", frames=3)
    path.with_name(f"{path.name}.snapshots").write_text("strobo snapshots 0\n5\tloaded\n")

    assert pick(compare(strobo, "runs", "runs")["runs"], "side") == ["base", "new"]


def test_a_device_that_was_only_looked_at_is_no_difference(strobo):
    def run(name, looked_at):
        devices = [
            row("device", id=1, name=looked_at, end_ns=5),
            row("device", id=2, name="Used GPU"),
        ]
        return write(strobo, chrome(*devices), name).path

    notes = compare(strobo, run("base", "Slow GPU"), run("new", "Fast GPU"))["notes"]
    assert not [note for note in notes if "differ in" in note]


def test_a_different_device_or_detail_is_pointed_out(strobo):
    new = make_run(strobo, "new", gpu="Other GPU", more=[row("meta", key="detail", value="draws")])
    notes = compare(strobo, make_run(strobo, "base"), new)["notes"]

    assert "The runs differ in device: Some GPU and Other GPU." in notes
    assert "The runs differ in detail: unknown and draws." in notes


def test_markdown_keeps_a_name_from_becoming_markup(strobo):
    base = make_run(strobo, "base")
    new = make_run(strobo, "new", {**PASSES, "a|`b` @all <img>\n": MS})
    text = strobo.run("compare", base, new, "--format", "markdown").stdout

    assert "### Passes, per frame\n\n| Name | Outcome | New | Effect |\n|---|---|--:|--:|\n" in text
    assert "\n| `` f# / a\\|`b` @all <img>\\x0a `` | appeared | " in text


def test_files_with_no_times_never_pass(strobo):
    runs = sample("rmv/sampleTrace.rmv"), sample("rmv/sample_trace.rmv")
    (peak,) = compare(strobo, *runs, "--fail-above", 5, status=3)["memory"]
    assert (peak["base_bytes"], peak["new_bytes"]) == (4_031_328_256, 4_034_342_912)


@pytest.mark.parametrize(
    "arguments, words",
    [
        (["run", "run", "--fail-above", "-5"], "takes a percentage"),
        (["run", "run", "run"], "Put 'vs' between the sides"),
        (["run", "run", "--distribution", "memory:x"], "a colon and a name"),
        (["run", "absent"], "cannot open absent"),
        (["run", "run", "--frames", "500-600"], "no frames in 500-600"),
    ],
)
def test_wrong_usage_is_explained(strobo, arguments, words):
    make_run(strobo, "run")
    assert words in strobo.run("compare", *arguments, status=2).stderr


@may_be_disturbed
def test_a_doubled_shader_loop_of_the_demo_is_pinned_to_its_pass(plain_strobo):
    """Both run at once, with a pass that outlasts a time slice, so that load slows both alike."""
    demo = plain_strobo.build.directory / "bin" / "strobo-demo", "--frames", 80, "--size", "160x90"

    def record(name, factor):
        plain_strobo.run("record", "-o", name, "--", *demo, "--slow", f"sky={factor}")

    with ThreadPoolExecutor() as pool:
        list(pool.map(record, ["base", "new"], [50, 100]))
    sky, *others = compare(plain_strobo, "base", "new", "--all")["passes"]

    assert "/ sky" in sky["name"] and 0.4 < sky["change"] < 2
    assert all(other["outcome"] != "slower" for other in others if other["effect_ns"] > MS)
