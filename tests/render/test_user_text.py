"""A program's labels stay text, in a terminal, in JSON and in a spreadsheet."""

import csv
import io

import pytest

from support.vulkan import play_on_mock

LABEL = b'=SUM(A1) "quoted", \x1b[2J\nnext \xff caf\xc3\xa9 %s'
LABELS = "SELECT name FROM event WHERE kind = 'label'"


@pytest.fixture
def trace(strobo):
    return play_on_mock(strobo, "given-text", LABEL).trace


def test_json_is_strict_and_keeps_all_valid_text(trace):
    expected = LABEL.decode(errors="replace")

    assert trace.column(LABELS) == [expected]
    assert trace.column("SELECT name FROM queue") == [expected]
    assert expected in [row["value"] for row in trace.query("SELECT name AS value FROM pipeline")]


def test_text_cannot_steer_a_terminal_or_break_a_line(trace):
    shown = r'=SUM(A1) "quoted", \x1b[2J\x0anext \xff café %s'

    for output in (
        trace.text(),
        trace.text("system"),
        trace.strobo.run("query", trace.path, LABELS).stdout,
    ):
        assert shown in output
        assert "\x1b" not in output


def test_csv_is_one_cell_that_is_no_formula(trace):
    output = trace.strobo.run("query", trace.path, LABELS, "--format", "csv").stdout

    assert list(csv.reader(io.StringIO(output))) == [
        ["name"],
        ['\'=SUM(A1) "quoted", \\x1b[2J\nnext \\xff café %s'],
    ]


def test_a_path_in_a_message_is_escaped(strobo):
    message = strobo.run("report", "a\x1b[2Jb", status=2).stderr

    assert r"a\x1b[2Jb" in message and "\x1b" not in message


def test_null_is_not_zero_in_any_format(trace):
    def output(name):
        sql = "SELECT NULL AS missing, 0 AS zero, '' AS empty, 0.5 AS half"
        return trace.strobo.run("query", trace.path, sql, "--format", name).stdout

    assert '{"missing": null, "zero": 0, "empty": "", "half": 0.5}' in output("json")
    assert output("csv") == 'missing,zero,empty,half\n,0,"",0.5\n'
    assert output("text").splitlines()[-1].split() == ["NULL", "0", "0.5"]
