"""Data-parallel training in which the last rank is slow. Run under torchrun, with a backend."""

import sys
import time

import torch  # type: ignore

STEPS = 30
LATENESS = 0.02

torch.distributed.init_process_group(sys.argv[1])
rank, size = torch.distributed.get_rank(), torch.distributed.get_world_size()
torch.cuda.set_device(rank % torch.cuda.device_count())

layers = torch.nn.Sequential(*(torch.nn.Linear(512, 512) for _ in range(4))).cuda()
model = torch.nn.parallel.DistributedDataParallel(layers, bucket_cap_mb=1)
optimizer = torch.optim.SGD(model.parameters(), lr=1e-4)
batch = torch.randn(16384, 512, device="cuda")

for _ in range(STEPS):
    if rank == size - 1:
        time.sleep(LATENESS)
    optimizer.zero_grad()
    model(batch).square().mean().backward()
    optimizer.step()

torch.cuda.synchronize()
torch.distributed.destroy_process_group()
