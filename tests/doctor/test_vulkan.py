"""What `strobo doctor` says of Vulkan drivers that are good, limited or absent."""

import json

from support.vulkan import mock_driver


def examine(strobo, env=None):
    report = json.loads(strobo.run("doctor", "--format", "json", env=env).stdout)
    checks = [
        check for check in report["checks"] if check["subject"].startswith(("Vulkan", "Strobo"))
    ]
    return {check["ability"]: check for check in checks}


def test_lavapipe_can_be_captured_and_timed(plain_strobo):
    checks = examine(plain_strobo)

    assert "llvmpipe" in checks["capture"]["detail"]
    for ability in ("recording", "capture", "GPU timing", "steady times"):
        assert (checks[ability]["present"], checks[ability]["advice"]) == ("yes", None)


def test_what_a_driver_lacks_comes_with_advice(strobo):
    checks = examine(strobo, mock_driver(strobo, valid_bits=0, calibration=0))

    assert checks["capture"]["detail"] == "Mock GPU"
    for ability in ("GPU timing", "one clock for CPU and GPU"):
        assert checks[ability]["present"] == "no" and checks[ability]["advice"]


def test_a_machine_without_a_driver_is_told_to_install_one(plain_strobo):
    capture = examine(plain_strobo, {"VK_ICD_FILENAMES": "absent.json"})["capture"]

    assert capture["present"] == "no" and "Install" in capture["advice"]
