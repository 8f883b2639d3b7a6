from support.scribe import MS, pick
from support.training import job, rank


def test_each_rank_has_its_shares_and_the_late_one_is_the_straggler(strobo):
    view = job(strobo).view("ranks")
    keys = "name", "compute_ns", "communication_ns", "overlap_ns", "neither_ns", "steps_last"
    assert pick(view["ranks"], *keys) == [
        ("rank 0", 3 * MS, 7 * MS, MS, MS, 0),
        ("rank 1", 3 * MS, 3 * MS, MS, 5 * MS, 8),
        ("rank 2", 3 * MS, 7 * MS, MS, MS, 0),
    ]
    assert (view["straggler"]["rank"], view["straggler"]["lateness_ns"]) == (1, 4 * MS)


def test_ranks_that_keep_pace_have_no_straggler(strobo):
    rank(0).write(strobo).path.rename(strobo.directory / "first")
    strobo.run("merge", "first", rank(1, late=MS // 10).write(strobo).path, "-o", "job")
    view = strobo.open(strobo.directory / "job").view("ranks")
    assert "straggler" not in view
    assert view["notes"] == ["No rank is a straggler."]
