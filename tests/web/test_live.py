"""The live page in Chromium, on a program that is running."""

import subprocess
from pathlib import Path

from support.live import endless_demo, live_recording
from support.viewer import Viewer, serving

LIVE = ("--live", "--no-browser")


def address_of(live):
    return live.hear(r"watch it live at (\S+)")[1]


def test_the_page_follows_steers_and_opens_a_running_recording(plain_strobo):
    options = (*LIVE, "--capture", "framebuffer")
    with live_recording(plain_strobo, options=options, program=endless_demo(plain_strobo)) as live:
        command = ["node", Path(__file__).with_name("live.mjs"), address_of(live)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as visitor:
            visitor.stdout.readline()
            live.interrupt()
        assert visitor.returncode == 0

    trace = live.trace
    assert trace.column("SELECT name FROM snapshot") == ["<b>boss</b>"]
    assert trace.rows("SELECT width, height FROM image") == [(16, 9)]
    assert trace.value("SELECT count(DISTINCT frame) FROM event WHERE kind = 'draw'") == 2


def test_orders_need_the_token_and_a_running_recording(strobo):
    with live_recording(strobo, options=LIVE) as live:
        viewer = Viewer(address_of(live))
        live.run_frames(1)
        assert viewer.request("/api/control", "POST", order="stop", token=None).status == 403
        assert viewer.request("/api/control", "GET", order="stop").status == 404
        (context,) = viewer.request("/api/control", "POST", order="list").rows("contexts")
        assert context["collecting"]
        live.finish()

    with serving(live.trace) as viewer:
        assert "--live" in viewer.request("/api/control", "POST", order="list").json()["cure"]
