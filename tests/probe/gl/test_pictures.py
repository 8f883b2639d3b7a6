"""--capture for GL. programs/pictures.c paints the targets."""

import pytest

from support.png import read_png

BLUE = (0, 0, 255, 255)


def capture(strobo, scenario, kinds, *options):
    options = ["--capture", kinds, "--frames", "1", *options]
    return strobo.record(strobo.program("gl-pictures"), scenario, options=options)
