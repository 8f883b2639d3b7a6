"""What `record` does around a program: statuses, streams, the output file and the environment."""

import shlex

import pytest

from support.vulkan import mock_driver


@pytest.mark.parametrize("status", [0, 3, 255])
def test_the_status_is_the_programs(strobo, status):
    trace = strobo.record("sh", "-c", f"exit {status}", status=status)

    assert trace.view()["run"]["ending"] == f"exited with status {status}"


def test_a_program_that_cannot_start_gives_the_shells_statuses_and_no_file(strobo):
    (strobo.directory / "notes").write_text("not a program")

    assert "not on PATH" in strobo.run("record", "--", "no-such-program", status=127).stderr
    assert "Permission denied" in strobo.run("record", "--", "./notes", status=126).stderr
    assert [path.name for path in strobo.directory.iterdir()] == ["notes"]


def test_the_program_has_its_input_arguments_and_output_to_itself(strobo):
    words = ["two words", "--detail", "$HOME", "it's", ""]
    (strobo.directory / "input").write_text("typed\n")
    command = ["sh", "-c", 'cat; printf "[%s]" "$@"', "sh", *words]
    with open(strobo.directory / "input") as typed:
        trace = strobo.record(*command, stdin=typed)

    assert trace.recording.stdout == "typed\n" + "".join(f"[{word}]" for word in words)
    assert shlex.split(trace.value("SELECT value FROM meta WHERE key = 'command'")) == command


def test_a_program_without_gpu_calls_is_told_so_and_what_to_try(strobo):
    trace = strobo.record("true")

    for message in (trace.recording.stderr, trace.text()):
        assert "no GPU calls" in message and "strobo doctor" in message


@pytest.mark.parametrize("program, status", [("no-such-program", 127), ("false", 1)])
def test_an_existing_file_survives_a_recording_that_fails_to_start(strobo, program, status):
    precious = strobo.directory / "run.strobo"
    precious.write_text("an earlier trace")
    strobo.run("record", "-o", precious, "--", program, status=status)

    assert precious.read_text() == "an earlier trace"
    assert list(strobo.directory.iterdir()) == [precious]


def test_an_existing_file_is_replaced_by_a_recording_that_starts(strobo):
    (strobo.directory / "run1.strobo").write_text("an earlier trace")
    trace = strobo.record(strobo.program("vulkan-scenes"), "exits", 1, status=1)

    assert list(strobo.directory.iterdir()) == [trace.path]
    assert trace.value("SELECT count(*) FROM frame") == 5


def test_default_names_come_from_the_program_and_replace_nothing(strobo):
    for _ in range(3):
        strobo.run("record", "--", "/bin/true")

    assert len(list(strobo.directory.glob("true-*.strobo"))) == 3


def test_an_unwritable_output_is_refused_before_the_program_runs(strobo):
    result = strobo.run("record", "-o", "missing/run.strobo", "--", "echo", "ran", status=2)

    assert result.stdout == ""
    assert "missing/run.strobo" in result.stderr and "-o" in result.stderr


def test_driver_settings_are_kept_and_the_rest_of_the_environment_is_not(strobo):
    settings = {f"{prefix}_EXAMPLE": prefix.lower() for prefix in ("MESA", "RADV", "DXVK", "VKD3D")}
    env = {**mock_driver(strobo), **settings, "API_TOKEN": "hunter2", "MY_MESA_KEY": "hunter2"}
    trace = strobo.record(strobo.program("vulkan-scenes"), "mixed", env=env)

    for table in ("meta", "property"):
        kept = dict(trace.rows(f"SELECT substr(key, 5), value FROM {table} WHERE key LIKE 'env.%'"))
        assert settings.items() <= kept.items()
    for table in trace.column("SELECT name FROM sqlite_schema"):
        assert "hunter2" not in strobo.run("query", trace.path, f'SELECT * FROM "{table}"').stdout


def test_the_machine_the_device_and_the_options_are_in_the_trace(strobo):
    options = ("--detail", "draws", "--frames", "2-3")
    env = {**mock_driver(strobo), "DISPLAY": ":nowhere"}
    trace = strobo.record(strobo.program("vulkan-scenes"), "every-family", options=options, env=env)
    system = trace.view("system")
    meta = {row["key"]: row["value"] for row in system["meta"]}

    assert (meta["detail"], meta["frames"], meta["display.x11"]) == ("draws", "2-3", ":nowhere")
    assert meta["os"] and meta["kernel"].startswith("Linux") and int(meta["cpu_count"]) > 0
    assert [(each["api"], each["name"]) for each in system["devices"]] == [("vulkan", "Mock GPU")]
    assert [queue["kind"] for queue in system["queues"]] == ["graphics", "compute", "copy"]
    assert [heap["size"] for heap in system["heaps"]] == [1 << 30]


def test_the_recorders_directory_is_private_and_goes_with_it(strobo):
    script = 'stat -c "%a %n" "$(dirname "$STROBO_SOCKET")"'
    mode, directory = strobo.record("sh", "-c", script).recording.stdout.split()

    assert mode == "700"
    assert not (strobo.directory / directory).exists()
