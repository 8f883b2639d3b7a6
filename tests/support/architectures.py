"""The builds for other architectures, and how their programs run on this one."""

import json
from dataclasses import dataclass

import pytest

from support.harness import ROOT, Build


@dataclass
class Architecture:
    name: str
    launcher: tuple
    variables: dict

    @property
    def build(self):
        directory = ROOT / f"build-{self.name}"
        if not (directory / "test-bin").exists():
            pytest.skip(f"the {self.name} build is missing; ./dev test tests/cross makes it")
        return Build(directory, sanitized=False)

    def command(self, program, *arguments):
        return (*self.launcher, self.build.directory / "test-bin" / program, *arguments)


def install_package(strobo, build, root):
    """Makes a build's Debian package, unpacks it under `root` and returns its path."""
    strobo.execute("cpack", "--config", build.directory / "CPackConfig.cmake", "-B", "packages")
    (package,) = strobo.directory.glob("packages/*.deb")
    strobo.execute("dpkg-deb", "--extract", package, root)
    return package


def with_32_bit_drivers(strobo):
    """Lets programs of both word sizes find their Mesa."""
    if not (strobo.build.directory / "lib/strobo/libstrobo-probe-i686.so").exists():
        pytest.skip("the 32-bit probe is missing; ./dev test tests/cross makes it")

    driver = {"api_version": "1.3.0", "library_path": "libvulkan_lvp.so"}
    manifest = strobo.directory / "lavapipe.json"
    manifest.write_text(json.dumps({"file_format_version": "1.0.0", "ICD": driver}))
    strobo.environment.update(I686.variables, VK_ICD_FILENAMES=str(manifest))
    return strobo


ARM64 = ROOT / ".deps" / "arm64"
I386 = ROOT / ".deps" / "i386"
I386_LIBRARIES = I386 / "usr/lib/i386-linux-gnu"

AARCH64 = Architecture("aarch64", ("qemu-aarch64", "-L", ARM64), {})
I686 = Architecture(
    "i686",
    launcher=(),
    variables={
        "LD_LIBRARY_PATH": f"{I386}/lib/i386-linux-gnu:{I386_LIBRARIES}",
        "LIBGL_DRIVERS_PATH": f"{I386_LIBRARIES}/dri:/usr/lib/x86_64-linux-gnu/dri",
    },
)
