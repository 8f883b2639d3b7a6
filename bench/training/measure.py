"""PyTorch: each planted cause of an idle GPU, and a planted straggler, must be found."""

import subprocess
from pathlib import Path

from harness import recorded, report, run, view

HERE = Path(__file__).parent
PLANTED: dict[str, list[str]] = {
    "sound": [],
    "data": ["idle_data"],
    "synchronisation": ["idle_synchronisation"],
    "pageable": ["idle_pageable_copies"],
    "launches": ["idle_launches"],
}


def find_planted_causes() -> None:
    for scene, planted in PLANTED.items():
        run(recorded(["python3", HERE / "planted.py", scene]))
        kinds = {finding["kind"] for finding in view("findings")["findings"]}
        found = {kind for kind in kinds if kind.startswith("idle_")}
        report(f"{scene}: causes missed or made up", len(found ^ set(planted)), "", 0)


def find_straggler() -> None:
    launcher = ["python3", "-m", "torch.distributed.run", "--standalone", "--nproc-per-node", "2"]
    run(recorded([*launcher, HERE / "ranks.py", "gloo"]))
    found = {rank["rank"] for rank in view("ranks")["ranks"] if rank["straggler"]}
    report("stragglers missed or made up", len(found ^ {1}), "", 0)


def has_pytorch_and_gpu() -> bool:
    check = "import torch; assert torch.cuda.is_available()"
    return subprocess.run(["python3", "-c", check], capture_output=True).returncode == 0


if has_pytorch_and_gpu():
    find_planted_causes()
    find_straggler()
else:
    print("  skipped: it needs an NVIDIA GPU, and PyTorch in python3")
