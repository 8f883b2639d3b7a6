"""The parts of a training script, which knows nothing of Strobo."""

import torch
from torch.optim.optimizer import Optimizer

optimizer = Optimizer()


def train(steps):
    for _ in range(steps):
        with torch.record_function("enumerate(DataLoader)#_SingleProcessDataLoaderIter.__next__"):
            pass
        torch.run_operator("aten::mm, seq = 4", b"gemm", 3000)
        torch.run_operator("MmBackward0, seq = 4", b"gemm", 6000)
        optimizer.step()
