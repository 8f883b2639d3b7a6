"""The start-up hook leaves Python as it was."""

import sys

import pytest

LOOK = """
import sys
print(sys.path, sorted(sys.modules), getattr(sys.modules.get("sitecustomize"), "__file__", None))
"""


@pytest.mark.parametrize("own", [None, "print('mine')", "import absent", "1 / 0"])
def test_a_program_sees_the_same_path_modules_and_sitecustomize(plain_strobo, own):
    folder = plain_strobo.directory / "site"
    folder.mkdir()
    if own:
        (folder / "sitecustomize.py").write_text(own)
    command, variables = [sys.executable, "-c", LOOK], {"PYTHONPATH": str(folder)}

    alone = plain_strobo.execute(*command, env=variables)
    recorded = plain_strobo.record(*command, env=variables).recording
    assert recorded.stdout == alone.stdout
    assert recorded.stderr.split("strobo: ")[0] == alone.stderr


def test_pytorch_is_still_missing_where_it_is_not_installed(plain_strobo):
    script = "import sys; sys.path.clear(); import torch"
    result = plain_strobo.record(sys.executable, "-c", script, status=1).recording
    assert "ModuleNotFoundError: No module named 'torch'" in result.stderr


def test_something_else_called_torch_is_left_alone(plain_strobo):
    (plain_strobo.directory / "torch.py").write_text("flame = 3")
    result = plain_strobo.record(sys.executable, "-c", "import torch; print(torch.flame)").recording
    assert result.stdout == "3\n"
    assert result.stderr.startswith("strobo: ")


def test_the_hook_leaves_no_file_behind_and_can_be_declined(plain_strobo):
    temporary = plain_strobo.directory / "tmp"
    temporary.mkdir()
    command = [sys.executable, "-c", "import os; print('PYTHONPATH' in os.environ)"]

    assert (
        plain_strobo.record(*command, env={"TMPDIR": str(temporary)}).recording.stdout == "True\n"
    )
    assert list(temporary.iterdir()) == []
    assert plain_strobo.record(*command, options=["--no-python-hook"]).recording.stdout == "False\n"
