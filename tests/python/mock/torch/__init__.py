"""As much of PyTorch as the hook touches, with the rules that the real one enforces."""

import contextlib
import ctypes
import itertools
import os
from types import SimpleNamespace as Namespace

native = ctypes.CDLL(os.environ["MOCK_TORCH_LIBRARY"])
state = Namespace(scopes=None, started=False, queued=[], rank=None)
operator_ids = itertools.count(1)
USER_SCOPE = "user"


def enable_profiler(config, activities, scopes=frozenset()):
    if state.scopes is not None:
        raise RuntimeError("Profiler is already enabled on this thread")
    state.scopes = scopes


def disable_profiler():
    if state.scopes is None:
        raise RuntimeError("Can't disable the profiler when it's not running")
    state.scopes = None


def start_cuda():
    if not state.started:
        native.start_cuda()
        state.started = True
        for call in state.queued:
            call()


@contextlib.contextmanager
def record_function(name, scope=USER_SCOPE):
    marked = state.scopes is not None and (not state.scopes or scope in state.scopes)
    if marked:
        native.push_range(f"{name}, op_id = {next(operator_ids)}".encode())
    yield
    if marked:
        native.pop_range()


def run_operator(name, kernel, duration_ns):
    start_cuda()
    with record_function(name, scope="function"):
        native.launch_kernel(kernel, duration_ns)


def memory_statistics(device):
    return {
        "reserved_bytes": {"all": {"current": 5 << 30, "peak": 5 << 30}},
        "allocated_bytes": {"all": {"current": 1 << 30, "peak": 3 << 30}},
    }


version = Namespace(cuda="13.0")
cuda = Namespace(
    _lazy_call=state.queued.append,
    is_initialized=lambda: state.started,
    device_count=lambda: 1,
    memory_stats_as_nested_dict=memory_statistics,
)
autograd = Namespace(
    _enable_profiler=enable_profiler,
    _disable_profiler=disable_profiler,
    profiler=Namespace(_enable_profiler=enable_profiler),
)
distributed = Namespace(
    is_available=lambda: True,
    is_initialized=lambda: state.rank is not None,
    get_rank=lambda: state.rank,
)
_C = Namespace(
    _profiler=Namespace(
        ProfilerConfig=lambda *settings: settings,
        ProfilerState=Namespace(NVTX="nvtx"),
        RecordScope=Namespace(USER_SCOPE=USER_SCOPE),
        _ExperimentalConfig=object,
    )
)
