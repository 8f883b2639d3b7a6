"""GL objects as resources. programs/memory.c makes them."""


def test_sizes_follow_from_format_and_shape_and_are_marked_as_estimates(strobo):
    trace = strobo.record(strobo.program("gl-memory"), "sizes")

    assert dict(trace.rows("select name, size from resource where end_ns is null")) == {
        "by level": (256 + 64 + 16 + 4 + 1) * 4,
        "generated": (64 + 16 + 4 + 1) * 4,
        "cube": 6 * 32 * 32 * 4,
        "array": (16 * 8 + 8 * 4) * 3 * 8,
        "compressed": 64 * 64 // 2,
        "multisampled": 10 * 20 * 4 * 4,
        "streamed": 1000,
        "grown": 300,
    }
    assert trace.column("select distinct estimated from resource") == [1]
    assert trace.value("select count(*) from resource where name in ('streamed', 'cube')") == 2
    assert trace.column("select size from resource where name = 'grown' and end_ns") == [100]


def test_each_resource_fills_an_implicit_allocation_for_as_long_as_it_lives(strobo):
    trace = strobo.record(strobo.program("gl-memory"), "leak")

    assert (
        trace.value(
            """select count(*) from resource join binding on binding.resource = resource.id
           join allocation on allocation.id = binding.allocation
           join heap on heap.id = allocation.heap and heap.device = resource.device
           where allocation.implicit and allocation.size = resource.size
           and (allocation.end_ns is null) = (resource.end_ns is null)"""
        )
        == (1 + 10 * 3)
    )


def test_a_planted_leak_is_all_that_outlives_the_share_group(strobo):
    trace = strobo.record(strobo.program("gl-memory"), "leak")

    alive = trace.rows("select kind, name, size from resource where end_ns is null")
    assert alive == [("buffer", "lost", 4096)] * 10
    assert trace.rows("select api, end_ns is not null from device") == [("gl", 1)]
