"""Several contexts, threads and processes. programs/contexts.c has the scenarios."""

PASSES_BY_QUEUE = """
    select count(duration_ns), sum(draws) from event where kind = 'pass' group by queue"""


def record(strobo, scenario):
    return strobo.record(strobo.program("gl-contexts"), scenario)


def test_timing_goes_on_in_a_new_context_whose_objects_stay_intact(strobo):
    trace = record(strobo, "one-after-another")

    plain = strobo.execute(strobo.program("gl-contexts"), "one-after-another")
    assert trace.recording.stdout == plain.stdout
    assert trace.rows(PASSES_BY_QUEUE) == [(3, 3), (3, 6)]
    assert trace.value("select count(end_ns) from device") == 2


def test_a_context_that_is_only_looked_at_is_no_device(strobo):
    trace = record(strobo, "only-looks")

    assert trace.rows("select id from device union select id from heap") == []


def test_contexts_that_take_turns_keep_their_own_work_and_surfaces(strobo):
    trace = record(strobo, "by-turns")

    assert trace.rows(PASSES_BY_QUEUE) == [(10, 10), (10, 20)]
    frames = trace.rows("select max(number), sum(draws) from frame group by surface")
    assert frames == [(9, 10), (9, 20)]


def test_threads_of_one_share_group_are_queues_of_one_device(strobo):
    trace = record(strobo, "threads")

    assert trace.rows(PASSES_BY_QUEUE) == [(25, 75)] * 4
    assert trace.rows("select count(*), count(distinct device) from queue") == [(4, 1)]
    assert trace.rows("select count(*), count(end_ns) from resource") == [(104, 104)]


def test_each_drawing_process_has_its_own_stream_and_nothing_appears_twice(strobo):
    trace = record(strobo, "forks")

    assert (
        trace.rows(
            """select process.name, count(*), sum(event.draws) from event
           join frame on frame.id = event.frame join process on process.id = frame.process
           where event.kind = 'pass' group by process.id order by 1"""
        )
        == [("gl-contexts", 6, 7), ("second", 2, 14)]
    )
    assert trace.value("select count(*) from event where kind = 'pass'") == 8
    assert trace.value("select count(*) from process") == 2
