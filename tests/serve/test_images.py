"""Captured images as the page gets them, against the demo's own picture."""

import struct
import zlib

import pytest

from support.viewer import serving


def size_of(png):
    return struct.unpack(">II", png[16:24])


def first_pixel(png):
    """No PNG filter changes the first pixel of a file."""
    return list(zlib.decompressobj().decompress(png[png.index(b"IDAT") + 4 :], 5)[1:])


def test_an_image_is_served_with_any_channel_exposure_and_size(strobo):
    demo = strobo.path.with_name("strobo-demo")
    options = ("--capture", "framebuffer,targets", "--frames", "1")
    trace = strobo.record(
        demo, "--frames", 2, "--size", "64x36", "--save", "own.png", options=options
    )
    red, green, blue, _ = first_pixel((strobo.directory / "own.png").read_bytes())
    images = {row["resource_name"]: row["id"] for row in trace.view("images")["images"]}

    with serving(trace) as viewer:

        def png(name="picture", **look):
            return viewer.request("/api/image", id=images[name], **look).body

        def texel(name, **place):
            return viewer.request("/api/texel", id=images[name], **place)

        assert first_pixel(png())[:3] == [red, green, blue]
        assert first_pixel(png(channels="green")) == [green, green, green, 255]
        assert first_pixel(png(exposure=-2))[2] == pytest.approx(blue * 0.25 ** (1 / 2.2), abs=1)
        assert (size_of(png()), size_of(png(side=16))) == ((64, 36), (16, 9))

        assert float(texel("picture").rows("texel")[0]["blue"]) == pytest.approx(blue / 255, 1e-4)
        light = float(texel("scene radiance").rows("texel")[0]["blue"])
        dimmed = first_pixel(png("scene radiance", exposure=-4))[2]
        assert dimmed == pytest.approx(255 * (light / 16) ** (1 / 2.2), abs=1)

        assert texel("picture", x=64).status == 400
        assert viewer.request("/api/image", id=1).status == 400
