"""`./dev soak`: other people's programs must give the same results with and without Strobo."""

import argparse
import contextlib
import os
import re
import sys
from pathlib import Path

from soak import games, piglit, programs
from soak.campaign import Campaign
from soak.trial import Rig
from support import drivers
from support.display import x_server
from support.harness import ROOT, Build


def read_arguments():
    parser = argparse.ArgumentParser(prog="./dev soak", description=__doc__)
    option = parser.add_argument
    option("pattern", nargs="?", default="", help="only the cases whose SUITE/NAME match it")
    option("--count", type=int, default=2000, help="cases to compare in each suite; 2000")
    option("--seed", type=int, default=1, help="picks piglit's tests; 1")
    option("--resume", action="store_true", help="run only what is new, or changed last time")
    option("--build", type=Path, default=ROOT / "build", help="the folder that holds bin/strobo")
    option("--results", type=Path, default=ROOT / "build/soak", help="where results are kept")
    option("--jobs", type=int, default=1, help="cases that run at once; 1")
    option(
        "--drivers",
        choices=("debian", "current", "gpu"),
        default="debian",
        help="Debian's software drivers, conda-forge's, or those of this machine's GPU; debian",
    )
    return parser.parse_args()


@contextlib.contextmanager
def environment_for(name):
    """A GPU is reached as the caller's own programs reach it, on the caller's display."""
    if name == "gpu":
        yield dict(os.environ)
        return
    with x_server() as display:
        yield {**drivers.mesa(name), **display}


def choose_cases(arguments, environment):
    cases = [*programs.cases(environment), *games.cases(), *piglit.cases(arguments.seed)]
    if arguments.drivers == "gpu":
        cases = [case for case in cases if not case.needs_software]
    return [case for case in cases if re.search(arguments.pattern, case.key)]


def main():
    arguments = read_arguments()
    build = Build(arguments.build.resolve(), sanitized=False)
    folder = arguments.results.resolve() / arguments.drivers
    (folder / "cache").mkdir(parents=True, exist_ok=True)

    with environment_for(arguments.drivers) as variables:
        environment = {**build.environment(), **variables, "XDG_CACHE_HOME": str(folder / "cache")}
        rig = Rig(build.directory / "bin/strobo", environment)
        campaign = Campaign(rig, folder, arguments.resume)
        try:
            campaign.run(choose_cases(arguments, environment), arguments.count, arguments.jobs)
        except KeyboardInterrupt:
            print(campaign.table(), "\nInterrupted; go on with --resume.")
            return 130

    print(campaign.table())
    return 1 if campaign.changed or not campaign.scores else 0


sys.exit(main())
