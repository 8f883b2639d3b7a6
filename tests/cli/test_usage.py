"""Help, and what a user is told after a slip."""

import re

import pytest

from support.harness import ROOT

COMMANDS = sorted(path.stem for path in (ROOT / "src/cli/commands").glob("*.c"))


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_is_listed_and_has_help_with_an_example(strobo, command):
    result = strobo.run(command, "--help")
    example = result.stdout.split("Example:\n")[1]

    assert re.search(rf"^  {command} ", strobo.run("--help").stdout, re.MULTILINE)
    assert f"Usage: strobo {command}" in result.stdout and result.stderr == ""
    assert f"strobo {command}" in example
    for option in re.findall(r" (--[\w-]+)", example.split(" -- ")[0]):
        assert result.stdout.count(option) > example.count(option), f"{option} is not explained"


def test_help_sets_each_view_s_name_apart_from_its_summary(strobo):
    views = strobo.run("report", "--help").stdout.split("Views:\n")[1].split("Example:")[0]
    names = re.findall(r"^  (\w+) ", views, re.MULTILINE)

    assert {"summary", "counter_series", "thread_activity"} <= set(names)


def test_the_manual_names_only_views_that_exist(strobo):
    text = "".join(page.read_text() for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")])
    named = set(re.findall(r"strobo report [\w.]+ ([a-z_]+)", text))
    listed = re.findall(r"^  (\w+) ", strobo.run("report", "--help").stdout, re.MULTILINE)

    assert "hitches" in named and named <= set(listed)


def test_the_version(strobo):
    assert re.fullmatch(r"strobo \d+\.\d+\.\d+\n", strobo.run("--version").stdout)


@pytest.mark.parametrize(
    "words, told",
    [
        ("", "strobo --help"),
        ("recrod", "recrod"),
        ("record", "PROGRAM"),
        ("record --colour -- true", "--colour"),
        ("record --detail most -- true", "passes"),
        ("record --frames 9-3 -- true", "9-3"),
        ("record --frame-label= -- true", "--frame-label"),
        ("record -o", "FILE"),
        ("report", "FILE"),
        ("report run.strobo pases", "passes"),
        ("hitches run.strobo", "report FILE hitches"),
        ("report hitches run.strobo", "report FILE hitches"),
        ("query run.strobo", "SQL"),
        ("doctor --format xml", "json"),
    ],
)
def test_wrong_usage_gives_status_2_and_names_the_slip_or_its_cure(strobo, words, told):
    result = strobo.run(*words.split(), status=2)

    assert result.stdout == ""
    assert result.stderr.startswith("strobo: ") and told in result.stderr
    assert list(strobo.directory.iterdir()) == []


def test_output_that_cannot_be_written_is_an_error(strobo):
    with open("/dev/full", "w") as full:
        assert "No space left" in strobo.run("--help", stdout=full, status=2).stderr


@pytest.mark.parametrize(
    "words, offered",
    [
        (["ctl"], "list snapshot capture detail hud stop"),
        (["leaks", "run.strobo", "--group"], "stack name none"),
    ],
)
def test_completion_offers_just_the_commands_own_choices(strobo, words, offered):
    assert strobo.run("complete", "bash", "--", *words, "").stdout.split() == offered.split()
