"""Training loops that each leave the GPU idle for one reason, and one that does not.

Run with the name of a scene. Nothing here knows of Strobo.
"""

import sys
import time
from collections.abc import Callable

import torch  # type: ignore

STEPS = 40
WIDTH = 2048
ROWS = 4096


def stack(layers: int, width: int) -> torch.nn.Sequential:
    return torch.nn.Sequential(*(torch.nn.Linear(width, width) for _ in range(layers))).cuda()


def train(model: torch.nn.Module, forward: Callable[[], torch.Tensor]) -> None:
    optimizer = torch.optim.SGD(model.parameters(), lr=1e-4)
    for _ in range(STEPS):
        optimizer.zero_grad()
        forward().square().mean().backward()
        optimizer.step()
    torch.cuda.synchronize()


def sound() -> None:
    model, batch = stack(4, WIDTH), torch.randn(ROWS, WIDTH, device="cuda")
    train(model, lambda: model(batch))


def data() -> None:
    def decode(_: object) -> torch.Tensor:
        time.sleep(0.02)
        return batch

    model, batch = stack(4, WIDTH), torch.randn(ROWS, WIDTH).pin_memory()
    batches = iter(torch.utils.data.DataLoader(range(STEPS), collate_fn=decode))
    train(model, lambda: model(next(batches).cuda(non_blocking=True)))


def synchronisation() -> None:
    def forward() -> torch.Tensor:
        values = batch
        for layer in model:
            values = layer(values)
            largest.append(values.max().item())
        return values

    model, batch = stack(24, WIDTH // 4), torch.randn(2 * ROWS, WIDTH // 4, device="cuda")
    largest: list[float] = []
    train(model, forward)


def pageable() -> None:
    model, batch = stack(4, WIDTH), torch.randn(4 * ROWS, WIDTH)
    train(model, lambda: model(batch.cuda()[:ROWS]))


def launches() -> None:
    model, batch = stack(32, 32), torch.randn(32, 32, device="cuda")
    train(model, lambda: model(batch))


SCENES = {scene.__name__: scene for scene in (sound, data, synchronisation, pageable, launches)}

if __name__ == "__main__":
    SCENES[sys.argv[1]]()
