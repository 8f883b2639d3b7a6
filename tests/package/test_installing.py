"""An installed Strobo works on its own, and stays out of programs that it did not start."""

import re
import shutil

import pytest

# Where loaders and the dynamic linker look of their own accord.
REGISTRIES = re.compile(r"(^|/)(etc|vulkan|OpenCL|glvnd)(/|$)")


def check_installation(strobo, root, prefix):
    assert [
        path for path in root.rglob("*") if REGISTRIES.search(str(path.relative_to(root)))
    ] == []

    strobo.path = prefix / "bin" / "strobo"
    script = 'grep -m 1 -o "/.*libstrobo-probe.*" /proc/self/maps; exec "$0" five-dispatches'
    trace = strobo.record("sh", "-c", script, strobo.program("vulkan-scenes"))
    assert trace.recording.stdout.startswith(str(prefix))
    assert trace.view()["work"]["dispatches"] == 5


def test_cmake_install_works_even_when_moved_to_an_awkward_path(plain_strobo, tmp_path):
    plain_strobo.execute("cmake", "--install", plain_strobo.build.directory, "--prefix", "first")
    prefix = (tmp_path / "first").rename(tmp_path / "my tools: v1")

    check_installation(plain_strobo, prefix, prefix)


def test_the_debian_package_works_and_declares_its_libraries(plain_strobo, tmp_path):
    configuration = plain_strobo.build.directory / "CPackConfig.cmake"
    plain_strobo.execute("cpack", "--config", configuration, "-B", tmp_path)
    (package,) = tmp_path.glob("strobo_*.deb")
    plain_strobo.execute("dpkg-deb", "--extract", package, "root")

    needs = plain_strobo.execute("dpkg-deb", "--field", package, "Depends").stdout
    assert "libsqlite3" in needs and "libzstd" in needs
    check_installation(plain_strobo, tmp_path / "root", tmp_path / "root/usr")


def test_a_command_without_its_probe_says_what_is_missing(plain_strobo, tmp_path):
    (tmp_path / "bin").mkdir()
    plain_strobo.path = shutil.copy(plain_strobo.path, tmp_path / "bin")

    assert "libstrobo-probe.so" in plain_strobo.run("record", "--", "true", status=2).stderr


@pytest.fixture
def probe(plain_strobo):
    return plain_strobo.build.directory / "lib/strobo/libstrobo-probe.so"


def test_the_probe_links_only_libc_and_is_never_unloaded(plain_strobo, probe):
    dynamic = plain_strobo.execute("readelf", "--dynamic", probe).stdout
    needed = re.findall(r"NEEDED.*\[(.*)\]", dynamic)

    assert [name for name in needed if not name.startswith("ld-linux")] == ["libc.so.6"]
    assert "NODELETE" in dynamic


def test_the_probe_exports_entry_points_and_no_vulkan_name(plain_strobo, probe):
    listing = plain_strobo.execute("nm", "--dynamic", "--defined-only", "--just-symbols", probe)
    exports = listing.stdout.split()
    of_apis = "strobo_|STROBO_|drmMode|gl[A-Z]|egl[A-Z]|cl[A-Z]|InitializeInjection"
    entry_point = re.compile(f"{of_apis}|dlsym|XCloseDisplay|__asan_default_options")

    assert "strobo_negotiate_vulkan_layer" in exports
    assert [name for name in exports if not entry_point.match(name)] == []
