"""Strobo's start-up hook, which `strobo record` puts first in PYTHONPATH.

It waits for `import torch`, then takes itself off the path and imports the sitecustomize that it
stood in front of. Until PyTorch comes it loads no module, and it works on any Python 3.
"""

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from types import ModuleType
    from typing import Any

HERE = os.path.dirname(__file__)


def attach() -> None:
    """Whatever goes wrong here, the program runs on as it would without Strobo."""
    from contextlib import suppress
    from importlib.machinery import SourceFileLoader
    from types import ModuleType

    # One recording may run inside another.
    name = "strobo_torch"
    if name not in sys.modules:
        sys.modules[name] = module = ModuleType(name)
        with suppress(Exception):
            SourceFileLoader(name, os.path.join(HERE, name + ".py")).exec_module(module)
            module.attach()


class TorchWatcher:
    """Lets the other finders find PyTorch, and attaches once it has been run."""

    def find_spec(self, name: str, path: "Any", target: "Any" = None) -> "ModuleSpec | None":
        if name != "torch":
            return None

        for finder in sys.meta_path[sys.meta_path.index(self) + 1 :]:
            spec = finder.find_spec(name, path, target) if hasattr(finder, "find_spec") else None
            if spec:
                self.follow(spec.loader)
                return spec
        return None

    def follow(self, loader: "Any") -> None:
        def run_and_attach(module: "ModuleType") -> None:
            run(module)
            if module.__name__ == "torch" and self in sys.meta_path:
                sys.meta_path.remove(self)
                attach()

        if hasattr(loader, "exec_module") and hasattr(loader, "__dict__"):
            run = loader.exec_module
            loader.exec_module = run_and_attach


sys.meta_path.insert(0, TorchWatcher())
sys.path[:] = [entry for entry in sys.path if entry != HERE]

# If there is no other, Python takes the ImportError to mean that there was none at all.
del sys.modules[__name__]
__import__(__name__)
