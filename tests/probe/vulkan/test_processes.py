"""Programs that fork, exec, close descriptors or have other layers."""

import pytest

from support import drivers
from support.noise import may_be_disturbed
from support.vulkan import DRAWS, Played, check_times, play, unrecorded_output


def dispatches_by_process(trace):
    return trace.rows(
        """SELECT pid, count(*) FROM event JOIN queue ON queue.id = event.queue
           JOIN device ON device.id = queue.device JOIN process ON process.id = device.process
           WHERE event.kind = 'dispatch' GROUP BY process.id ORDER BY process.id"""
    )


def test_a_fork_repeats_no_record_and_its_exec_gets_a_stream(strobo):
    # Without validation, which hangs in a fork's exit all by itself.
    trace = play(strobo, "forks", timeout=30).trace
    (parent, own), (child, childs) = dispatches_by_process(trace)

    assert (own, childs) == (2, 5)
    assert parent != child
    assert trace.value("SELECT count(*) FROM process") == 2
    assert trace.value("SELECT count(*) - count(DISTINCT id) FROM event") == 0


@may_be_disturbed
def test_an_exec_keeps_the_pid_but_is_another_process(validated_strobo):
    """The probe's thread may be preempted with the last submission, which the exec then loses."""
    (pid, before), (same_pid, after) = dispatches_by_process(play(validated_strobo, "execs").trace)

    assert (before, after) == (2, 5)
    assert pid == same_pid


def test_a_launchers_children_are_recorded_even_after_it_has_gone(strobo):
    script = """orders() { echo 1; while [ -e /proc/$$ ]; do sleep 0.01; done; echo 2; }
                orders | "$0" on-demand > log &
                "$0" five-dispatches
                until [ -s log ]; do sleep 0.01; done"""
    trace = strobo.record("sh", "-c", script, strobo.program("vulkan-scenes"))

    assert sorted(count for _, count in dispatches_by_process(trace)) == [3, 5]


@pytest.mark.parametrize("table", ["barrier", "attachment"])
def test_two_processes_that_do_the_same_keep_their_resources_apart(strobo, table):
    demo = strobo.path.with_name("strobo-demo")
    trace = strobo.record("sh", "-c", '"$@"; "$@"', "sh", demo, "--size", "32x18", "--frames", 1)
    devices = trace.rows(
        f"""SELECT DISTINCT queue.device, resource.device FROM event
            JOIN queue ON queue.id = queue JOIN {table} ON {table}.state = event.state
            JOIN resource ON resource.id = {table}.resource"""
    )

    assert [running == owning for running, owning in devices] == [True, True]


def test_a_program_may_close_every_descriptor(strobo):
    assert len(play(strobo, "closes-descriptors").events("dispatch")) == 2


def test_work_is_kept_when_a_program_exits_without_destroying_anything(strobo):
    played = Played(strobo.record(strobo.program("vulkan-scenes"), "exits", 3, status=3))

    assert len(played.events("dispatch")) == 5
    check_times(played)


def test_a_program_that_cannot_reach_the_recorder_runs_as_it_would_alone(validated_strobo):
    command = (validated_strobo.program("vulkan-scenes"), "mixed")
    trace = validated_strobo.record("env", "STROBO_SOCKET=absent", *command)

    assert trace.recording.stdout == unrecorded_output(validated_strobo, command)
    assert "no GPU calls" in trace.recording.stderr


def layers_beneath(trace):
    return trace.column("SELECT value FROM property WHERE key = 'layer beneath'")


def test_validation_is_beneath_and_would_report_a_hazard_in_the_other_tests(validated_strobo):
    trace = validated_strobo.record(validated_strobo.program("vulkan-scenes"), "hazard")

    assert "WRITE_AFTER_WRITE" in trace.recording.stdout.replace("-", "_")
    assert any("validation" in layer for layer in layers_beneath(trace))


@pytest.mark.parametrize("driver", ["debian", "current"])
def test_validation_may_be_above_too(plain_strobo, driver):
    plain_strobo.environment.update({**drivers.lavapipe(driver), **drivers.validation(driver)})
    manifests = plain_strobo.environment.get("VK_LAYER_PATH", "/usr/share/vulkan/explicit_layer.d")
    reorder = """export VK_LAYER_PATH="$1:$VK_ADD_LAYER_PATH"
                 export VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation:VK_LAYER_STROBO_probe
                 exec "$0" mixed"""
    scenes = plain_strobo.program("vulkan-scenes")
    played = Played(plain_strobo.record("sh", "-c", reorder, scenes, manifests, options=DRAWS))

    loaded = played.trace.column("SELECT value FROM property WHERE key = 'layer loaded'")
    assert any("validation" in layer for layer in loaded)
    assert layers_beneath(played.trace) == []
    assert len(played.trace.recording.stdout.splitlines()) == 1
    assert len(played.events("draw")) == 4
    check_times(played)
