"""The drivers that tests run on, as environment variables."""

import platform
from pathlib import Path

import pytest

from support.harness import ROOT

MANIFEST = f"share/vulkan/icd.d/lvp_icd.{platform.machine()}.json"
CURRENT = ROOT / ".deps" / "vulkan"

# Puts GL on the chosen lavapipe.
ZINK = {
    "MESA_LOADER_DRIVER_OVERRIDE": "zink",
    "GALLIUM_DRIVER": "zink",
    "LIBGL_ALWAYS_SOFTWARE": "1",
}

# Synchronisation checks, under the names that old and new validation layers know them by.
VALIDATION = {
    "debian": {"VK_LAYER_ENABLES": "VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT"},
    "current": {"VK_KHRONOS_VALIDATION_VALIDATE_SYNC": "true"},
}

# Halves the time that lavapipe takes to compile profiled shaders, for tests that only count.
UNOPTIMISED = {"GALLIVM_PERF": "nopt"}


def lavapipe(name):
    """Debian's driver and loader, or conda-forge's with its validation layer."""
    if name == "debian":
        return {"VK_ICD_FILENAMES": str(Path("/usr") / MANIFEST)}
    if not (CURRENT / MANIFEST).exists():
        pytest.skip("current lavapipe comes from conda-forge, and micromamba did not provide it")
    return {
        "VK_ICD_FILENAMES": str(CURRENT / MANIFEST),
        "VK_LAYER_PATH": str(CURRENT / "share/vulkan/explicit_layer.d"),
        "LD_LIBRARY_PATH": str(CURRENT / "loader"),
        # Debian's Mesa would shorten the index of a shared cache, which is a SIGBUS in this one.
        "MESA_SHADER_CACHE_DIR": str(CURRENT / "cache"),
    }


def mesa(name):
    """That lavapipe, and the llvmpipe and Zink of the same release."""
    variables = lavapipe(name)
    if name == "debian":
        return variables
    if not (CURRENT / "gl").exists():
        pytest.skip("current llvmpipe comes from conda-forge, and micromamba did not provide it")
    return {**variables, "LD_LIBRARY_PATH": f"{CURRENT / 'gl'}:{variables['LD_LIBRARY_PATH']}"}


def validation(name):
    return {"VK_INSTANCE_LAYERS": "VK_LAYER_KHRONOS_validation", **VALIDATION[name]}
