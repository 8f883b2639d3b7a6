"""Tells the probe what only PyTorch knows: operators, steps, the rank and its allocator's memory.

STROBO_PYTORCH, from record/python.c, holds the value of --operators and the times at which the
recorder starts and stops collecting. The probe's side is probe/marks/training.c.
"""

from __future__ import annotations

import atexit
import ctypes
import enum
import os
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

torch: Any = sys.modules["torch"]

FIRST_LABELLED_STEPS = 2
STEPS_BETWEEN_LABELLED = 32
MEMORY_PERIOD_NS = 100_000_000


class Probe:
    """Calls keep the interpreter's lock, which another thread might not give back for a while."""

    def __init__(self) -> None:
        library = ctypes.PyDLL(None)
        self.end_step = library.strobo_training_end_step
        self.disturb = library.strobo_training_disturb
        self.set_rank = library.strobo_training_set_rank
        self.report_memory = library.strobo_training_report_memory
        self.report_memory.argtypes = [ctypes.c_int, *3 * [ctypes.c_int64]]
        self.complain = library.strobo_training_complain


class Depth(enum.Enum):
    OFF = enum.auto()
    PHASES = enum.auto()  # record_function(), which marks data loading and collectives too
    OPERATORS = enum.auto()


class Ranges:
    """PyTorch's own NVTX ranges. They are a mode of its profiler, which belongs to a thread.

    emit_nvtx() would wait for the GPU, and cannot leave the operators out.
    """

    def __init__(self) -> None:
        self.depth = Depth.OFF
        self.thread = threading.main_thread().ident
        self.has_given_way = False

    def set(self, depth: Depth) -> None:
        if depth is self.depth or threading.get_ident() != self.thread:
            return
        if self.depth is not Depth.OFF:
            self.depth = Depth.OFF
            torch.autograd._disable_profiler()
        if depth is not Depth.OFF and not self.has_given_way:
            self.enable(depth)

    def enable(self, depth: Depth) -> None:
        profiler = torch._C._profiler
        no_extras = 5 * [False]
        config = profiler.ProfilerConfig(
            profiler.ProfilerState.NVTX, *no_extras, profiler._ExperimentalConfig()
        )
        scopes = {profiler.RecordScope.USER_SCOPE} if depth is Depth.PHASES else set()
        torch.autograd._enable_profiler(config, set(), scopes)
        self.depth = depth

    def give_way(self) -> None:
        self.has_given_way = True
        self.set(Depth.OFF)

    def give_way_to(self, module: Any, name: str) -> None:
        """A thread has one profiler, and the program's own would fail to start beside ours."""

        def start(*arguments: Any, **options: Any) -> Any:
            self.give_way()
            return original(*arguments, **options)

        original: Any = getattr(module, name, None)
        if original:
            setattr(module, name, start)


class Steps:
    """Of several optimizers, one ends the steps: the first, until another steps twice as often."""

    def __init__(self) -> None:
        self.leader = 0
        self.others: set[int] = set()

    def is_ended_by(self, optimizer: object) -> bool:
        if self.leader not in (0, id(optimizer)) and id(optimizer) not in self.others:
            self.others.add(id(optimizer))
            return False

        self.leader = id(optimizer)
        self.others.clear()
        return True


class Training:
    def __init__(self, settings: str) -> None:
        self.operators, start, end = settings.split()
        self.start_ns, self.end_ns = int(start), int(end)
        self.probe = Probe()
        self.ranges = Ranges()
        self.steps = Steps()
        self.step = 0
        self.steps_collected = 0
        self.memory_due_ns = 0
        self.has_rank = False
        self.is_over = False

    def guarded(self, action: Callable[..., None]) -> Callable[..., None]:
        """Keeps our code out of compiled graphs, and our failures out of the program."""
        is_compiling = getattr(getattr(torch, "compiler", None), "is_compiling", lambda: False)

        def run(*arguments: Any) -> None:
            if is_compiling() or self.is_over:
                return
            try:
                action(*arguments)
            except Exception as error:
                self.is_over = True
                self.probe.complain(repr(error).encode(errors="replace"))

        return run

    def wants_operators(self) -> bool:
        if self.operators != "some":
            return self.operators == "all"
        is_early = self.steps_collected < FIRST_LABELLED_STEPS
        return is_early or self.step % STEPS_BETWEEN_LABELLED == 0

    def begin_step(self) -> None:
        now = time.monotonic_ns()
        if now < self.start_ns:
            return

        # PyTorch warns if its profiler goes while a range is open, as the optimizer's is now.
        deep = now < self.end_ns and self.wants_operators()
        self.ranges.set(Depth.OPERATORS if deep else Depth.PHASES)
        self.steps_collected += 1
        if self.ranges.depth is Depth.OPERATORS:
            self.probe.disturb()

    def after_optimizer(self, optimizer: object, *_: object) -> None:
        if not torch.cuda.is_initialized() or not self.steps.is_ended_by(optimizer):
            return

        self.report_rank()
        if max(self.start_ns, self.memory_due_ns) <= time.monotonic_ns() < self.end_ns:
            self.report_memory()
        self.probe.end_step()
        self.step += 1
        self.begin_step()

    def report_rank(self) -> None:
        distributed = torch.distributed
        if not self.has_rank and distributed.is_available() and distributed.is_initialized():
            self.has_rank = True
            self.probe.set_rank(distributed.get_rank())

    def report_memory(self) -> None:
        self.memory_due_ns = time.monotonic_ns() + MEMORY_PERIOD_NS
        for device in range(torch.cuda.device_count()):
            statistics = torch.cuda.memory_stats_as_nested_dict(device)
            reserved = statistics["reserved_bytes"]["all"]
            tensors = statistics["allocated_bytes"]["all"]
            if reserved["peak"]:
                self.probe.report_memory(
                    device, reserved["current"], tensors["current"], tensors["peak"]
                )

    def before_exit(self) -> None:
        if torch.cuda.is_initialized():
            self.report_memory()


def attach() -> None:
    """Nothing happens until the program starts CUDA, which loaders' workers and launchers don't."""
    if not torch.version.cuda:
        return

    from torch.optim.optimizer import register_optimizer_step_post_hook  # type: ignore

    training = Training(os.environ["STROBO_PYTORCH"])
    ranges = training.ranges
    ranges.give_way_to(torch.autograd.profiler, "_prepare_profiler")
    ranges.give_way_to(torch.autograd.profiler, "_enable_profiler")
    ranges.give_way_to(sys.modules.get("torch.autograd.profiler_legacy"), "_enable_profiler_legacy")

    os.register_at_fork(after_in_child=lambda: ranges.set(Depth.OFF))
    atexit.register(ranges.give_way)
    atexit.register(training.guarded(training.before_exit))
    register_optimizer_step_post_hook(training.guarded(training.after_optimizer))
    torch.cuda._lazy_call(training.guarded(training.begin_step))
