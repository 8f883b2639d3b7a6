"""The commands that the docs give."""

import re

from support.harness import ROOT


def recipe(page, heading):
    """The first shell block under a heading."""
    text = (ROOT / "docs" / page).read_text()
    return re.search(rf"# {heading}\n.*?```sh\n(.*?)```", text, re.S)[1]
