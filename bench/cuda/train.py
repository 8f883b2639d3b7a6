"""Trains a small transformer for a few steps and prints the median and the mean step, in ms.

With a file name, all of it runs under torch.profiler, which writes its trace there.
"""

import statistics
import sys
import time

import torch  # type: ignore

WARM_UP_STEPS = 10
STEPS = 80


def train() -> tuple[float, float]:
    torch.manual_seed(0)
    layer = torch.nn.TransformerEncoderLayer(256, 4, 1024, batch_first=True)
    model = torch.nn.TransformerEncoder(layer, 4).cuda()
    optimizer = torch.optim.AdamW(model.parameters())
    batch = torch.randn(16, 128, 256, device="cuda")

    times = []
    for _ in range(WARM_UP_STEPS + STEPS):
        start = time.perf_counter()
        optimizer.zero_grad()
        model(batch).square().mean().backward()
        optimizer.step()
        torch.cuda.synchronize()
        times.append(time.perf_counter() - start)
    steady = [1000 * seconds for seconds in times[WARM_UP_STEPS:]]
    return statistics.median(steady), statistics.mean(steady)


if len(sys.argv) == 1:
    print(*train())
else:
    with torch.profiler.profile() as profiler:
        print(*train())
    profiler.export_chrome_trace(sys.argv[1])
