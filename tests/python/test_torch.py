"""The hook with a mock of PyTorch, on the mocks of CUDA."""

import sys
from pathlib import Path

import pytest

from support.recipes import recipe
from support.scribe import pick

LABELLED = """SELECT DISTINCT number FROM frame f JOIN event e ON e.frame = f.id
              WHERE label = 'aten::mm' ORDER BY 1"""
GIB = 1 << 30


@pytest.fixture
def run(plain_strobo):
    plain_strobo.environment |= {
        "PYTHONPATH": str(Path(__file__).parent / "mock"),
        "PYTHONDONTWRITEBYTECODE": "1",
        "MOCK_TORCH_LIBRARY": str(plain_strobo.library("libmock-torch.so")),
    }

    def record(script, *options, **variables):
        command = [sys.executable, "-c", f"from loop import *\n{script}"]
        return plain_strobo.record(*command, options=options, env=variables)

    return record


def test_steps_are_frames_and_some_have_operators(run):
    trace = run("train(40)")

    assert trace.rows("SELECT source, count(*) FROM frame") == [("step", 40)]
    assert trace.column(LABELLED) == [0, 1, 32]
    assert trace.column("SELECT number FROM frame WHERE disturbed ORDER BY 1") == [0, 1, 32]
    assert pick(trace.view("operators")["operators"], "name", "per_frame_ns", "kernel") == [
        ("MmBackward0", 6000, "gemm"),
        ("aten::mm", 3000, "gemm"),
        ("aten::add_", 1000, "update"),
    ]
    assert trace.value("SELECT count(*) FROM zone WHERE kind = 'data'") == 39
    assert "MmBackward0" in trace.text()


@pytest.mark.parametrize("choice, labelled", [("all", [0, 1, 2, 3]), ("none", [])])
def test_operators_can_be_marked_in_all_steps_or_none(run, choice, labelled):
    trace = run("train(4)", "--operators", choice)
    assert trace.column(LABELLED) == labelled
    assert trace.value("SELECT count(*) FROM frame") == 4


def test_the_warm_up_runs_without_pytorchs_profiler(run):
    script = "train(3); print(torch.state.scopes)"
    assert run(script, "--delay", "1h").recording.stdout == "None\n"
    assert run(script).recording.stdout == "{'user'}\n"


def test_operators_are_marked_once_the_delay_is_over(run):
    rest = "import time; time.sleep(1.1)"
    assert run(f"{rest}; train(5)", "--delay", "1s").column(LABELLED)[-1] == 1


def test_the_allocators_reserve_is_shown_apart_from_tensors(run):
    trace = run("train(2)")
    keys = "device", "reserved_bytes", "in_use_bytes", "cached_bytes", "peak_use_bytes"
    assert pick(trace.view("memory")["allocators"], *keys) == [
        (trace.value("SELECT id FROM device"), 5 * GIB, GIB, 4 * GIB, 3 * GIB)
    ]


def test_two_optimizers_make_one_step(run):
    trace = run("other = Optimizer()\nfor _ in range(5): train(1); other.step()")
    assert trace.value("SELECT count(*) FROM frame") == 5


def test_the_programs_own_frames_win(run):
    trace = run("train(1)\nfor _ in range(3):\n with torch.record_function('frame'): train(2)")
    assert trace.rows("SELECT source, count(*) FROM frame") == [("label", 3)]


def test_the_programs_own_profiler_starts_and_stays(run):
    start = "torch.autograd.profiler._enable_profiler(None, set(), {'own'})"
    trace = run(f"train(1); {start}; train(3); print(torch.state.scopes)")
    assert trace.recording.stdout == "{'own'}\n"
    assert trace.value("SELECT count(*) FROM frame") == 4


def test_a_forked_worker_is_not_recorded(run):
    work = "with torch.record_function('decode'): pass"
    trace = run(f"import os; train(1)\nif not os.fork():\n {work}\n os._exit(0)\nos.wait()")
    assert trace.value("SELECT count(*) FROM process") == 1


def test_a_forked_process_counts_its_steps_from_zero(run):
    step = "import ctypes; step = ctypes.CDLL(None).strobo_training_end_step"
    trace = run(f"{step}; import os; step(); step()\nif os.fork(): os.wait()\nelse: step()")

    assert trace.column("SELECT number FROM frame ORDER BY start_ns") == [0, 1, 0]


def test_a_failure_of_the_hook_is_a_notice_and_the_program_goes_on(run):
    trace = run("del torch.cuda.device_count; train(3); print('done')")
    assert trace.recording.stdout == "done\n"
    assert "given up after this: AttributeError" in trace.text()


@pytest.mark.parametrize(
    "script, variables",
    [
        ("torch.state.rank = 3; train(1)", {}),
        ("train(1)", {"RANK": "3", "WORLD_SIZE": "4"}),
        ("train(1)", {"OMPI_COMM_WORLD_RANK": "3", "OMPI_COMM_WORLD_SIZE": "4"}),
    ],
)
def test_a_process_is_named_by_its_rank(run, script, variables):
    trace = run(script, **variables)
    assert trace.column("SELECT name FROM process") == ["rank 3"]
    assert pick(trace.view("ranks")["ranks"], "rank") == [3]


def test_a_collectives_kernel_counts_as_communication(run):
    kernel = "torch.run_operator('c10d::allreduce_', b'ncclDevKernel_AllReduce_Sum', 700)"
    trace = run(f"import time\nfor _ in range(4): {kernel}; time.sleep(0.001); train(1)")
    assert pick(trace.view("ranks")["ranks"], "communication_ns") == [700]


def test_the_recipe_runs_as_written(plain_strobo, run):
    (plain_strobo.directory / "train.py").write_text("import loop; loop.train(40)")
    folders = [plain_strobo.path.parent, Path(sys.executable).parent]
    path = ":".join([*map(str, folders), plain_strobo.environment["PATH"]])
    steps = recipe("pytorch.md", "A slow training step")

    printed = plain_strobo.execute("sh", "-ec", steps, env={"PATH": path}).stdout
    for heading in ("Most expensive operators", "Longest gaps", "caching allocator"):
        assert heading in printed
