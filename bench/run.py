"""Runs the benchmarks that are named, or all: each is bench/NAME/measure.py."""

import runpy
import sys
from pathlib import Path


def main() -> int:
    scripts = {
        path.parent.name: path for path in sorted(Path(__file__).parent.glob("*/measure.py"))
    }
    names = sys.argv[1:] or list(scripts)
    if unknown := [name for name in names if name not in scripts]:
        print(f"No benchmark {unknown[0]}; there are: {' '.join(scripts)}", file=sys.stderr)
        return 2

    for name in names:
        print(name, flush=True)
        runpy.run_path(str(scripts[name]), run_name="__main__")
    return 0


if __name__ == "__main__":
    sys.exit(main())
