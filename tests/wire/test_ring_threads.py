"""The ring under ThreadSanitizer."""


def test_four_writers_and_a_reader_lose_nothing_and_do_not_race(plain_strobo):
    # Older ThreadSanitizers cannot start where addresses are as random as newer kernels make them.
    can_fix_addresses = plain_strobo.execute("setarch", "-R", "true", status=None).returncode == 0
    launcher = ("setarch", "-R") if can_fix_addresses else ()
    result = plain_strobo.execute(*launcher, plain_strobo.program("ring-stress"))

    assert (result.stdout, result.stderr) == ("40000\n", "")
