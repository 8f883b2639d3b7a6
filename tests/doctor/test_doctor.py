"""What `strobo doctor` needs of the machine that it examines."""

import json

from support.containers import require_bubblewrap


def test_drivers_are_not_blamed_where_no_file_can_be_written(plain_strobo):
    require_bubblewrap()
    read_only = ["bwrap", "--unshare-user", "--ro-bind", "/", "/", "--dev", "/dev"]
    result = plain_strobo.execute(*read_only, plain_strobo.path, "doctor", "--format", "json")
    report = json.loads(result.stdout)

    assert report["notes"] == []
    assert any("llvmpipe" in (check["detail"] or "") for check in report["checks"])
