"""`strobo query`: the tables of the contract, and nothing but reading."""

import pytest

CONTRACT = {
    "meta": "key value",
    "process": "id pid name command",
    "thread": "id process tid name",
    "device": "id process parent api name driver",
    "queue": "id device kind name",
    "frame": "id process surface number source start_ns duration_ns gpu_busy_ns draws disturbed",
    "call": "id thread name start_ns duration_ns",
    "zone": "id thread name start_ns duration_ns",
    "event": "id parent call queue frame kind name label pipeline start_ns duration_ns estimated",
    "pipeline": "id name hash",
    "heap": "id device name size",
    "allocation": "id heap size stack start_ns end_ns",
    "resource": "id device kind name size implicit stack start_ns end_ns",
    "binding": "resource allocation offset size start_ns end_ns",
    "stack_frame": "stack depth function file line",
    "snapshot": "name time_ns",
    "counter": "process device name unit time_ns value",
    "image": "id frame event kind name width height",
    "tile": "image x y ticks fragments",
    "shader_line": "pipeline stage file line executions ticks",
    "loss": "process what count",
}


@pytest.fixture
def trace(strobo):
    return strobo.record("true")


def test_every_table_and_column_of_the_contract_is_there(trace):
    present = trace.rows(
        "SELECT tables.name, columns.name"
        " FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns"
    )
    promised = {
        (table, column) for table, columns in CONTRACT.items() for column in columns.split()
    }

    assert promised - set(present) == set()


def test_only_queries_are_run(trace):
    before = trace.path.read_bytes()

    for statement in (
        "DELETE FROM meta",
        "UPDATE meta SET value = 1",
        "INSERT INTO meta VALUES (1, 2)",
        "DROP TABLE event",
        "CREATE TABLE mine (a)",
        "ATTACH 'other.db' AS other",
        "VACUUM INTO 'copy.db'",
        "PRAGMA writable_schema = ON",
        "SELECT 1; DROP TABLE event",
    ):
        assert trace.strobo.run("query", trace.path, statement, status=2).stdout == "", statement
    assert trace.path.read_bytes() == before
    assert list(trace.strobo.directory.iterdir()) == [trace.path]


def test_a_mistake_is_named_with_a_way_to_find_the_columns(trace):
    message = trace.strobo.run("query", trace.path, "SELECT cost FROM event", status=2).stderr

    assert "no such column: cost" in message and "table_info" in message


def test_no_rows_is_an_empty_array(trace):
    assert trace.query("SELECT * FROM event") == []
