"""Usage: vessel.py PROGRAM [ARG...]

Runs a program in bubblewrap as the documentation of Steam's pressure-vessel describes, in
wrap.1.md and shared-paths.md. The runtime is this machine's /usr. Whatever else the program needs
must be in one of the variables by which Steam shares paths. Stricter than the real one, it shares
no /tmp, and has its own process ids.
"""

import json
import os
import sys
from pathlib import Path

PLATFORMS = {"64": "x86_64", "32": "i686"}
SHARED = {
    "--ro-bind": ["PRESSURE_VESSEL_FILESYSTEMS_RO"],
    "--bind": [
        "PRESSURE_VESSEL_FILESYSTEMS_RW",
        "STEAM_COMPAT_INSTALL_PATH",
        "STEAM_COMPAT_DATA_PATH",
    ],
}


def paths_in(variable):
    return [path for path in os.environ.get(variable, "").split(":") if path]


def runtime():
    links = [("--symlink", f"usr/{name}", f"/{name}") for name in ("bin", "lib", "lib64", "sbin")]
    copies = [("--ro-bind", path, path) for path in ("/usr", "/etc", "/sys")]
    private = [("--tmpfs", path) for path in ("/tmp", "/run", "/run/user/game")]
    return [*links, *copies, *private, ("--dev", "/dev"), ("--proc", "/proc")]


def shared_paths():
    for option, variables in SHARED.items():
        for variable in variables:
            yield from ((option, path, path) for path in paths_in(variable))


def layer_manifests():
    """Layers come in through new manifests, one for each word size, with absolute paths."""
    for directory in paths_in("VK_ADD_LAYER_PATH"):
        for path in Path(directory).glob("*.json"):
            for bits, platform in PLATFORMS.items():
                manifest = json.loads(path.read_text())
                layer = manifest["layer"]
                library = path.parent / layer["library_path"].replace("${PLATFORM}", platform)
                layer.update(library_path=str(library.resolve()), library_arch=bits)
                yield f"{path.stem}-{platform}.json", {**manifest, "file_format_version": "1.2.1"}


def overrides():
    for name, manifest in layer_manifests():
        descriptor = os.memfd_create(name, 0)
        os.pwrite(descriptor, json.dumps(manifest).encode(), 0)
        yield "--file", str(descriptor), f"/overrides/share/vulkan/explicit_layer.d/{name}"


def main():
    options = [
        ("--unshare-user", "--unshare-pid", "--die-with-parent", "--chdir", "/"),
        *runtime(),
        *shared_paths(),
        *overrides(),
        ("--setenv", "XDG_RUNTIME_DIR", "/run/user/game"),
        ("--setenv", "XDG_DATA_DIRS", "/overrides/share:/usr/share"),
        ("--unsetenv", "VK_ADD_LAYER_PATH", "--unsetenv", "VK_LAYER_PATH"),
    ]
    os.execvp("bwrap", ["bwrap", *(word for option in options for word in option), *sys.argv[1:]])


main()
