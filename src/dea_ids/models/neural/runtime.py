"""Where networks run, and how their results stay the same from run to run."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import torch

from dea_ids.seeds import random_stream
from dea_ids.terminal import tell

GPU_BYTES = 512 << 20
"""A guess at the room that a job needs. PyTorch keeps it for the process once it is asked for."""


@cache
def best_device() -> torch.device:
    """A CUDA GPU where there is one that works. An empty CUDA_VISIBLE_DEVICES keeps a run on the CPU."""
    if torch.cuda.is_available():
        try:
            # PyTorch also calls a GPU available that is full, taken, or too old for its build.
            torch.ones(GPU_BYTES, dtype=torch.uint8, device="cuda")[0].item()
            return torch.device("cuda")
        except RuntimeError as error:
            cause = str(error).partition("\n")[0].partition(". ")[0]
            tell([f"The GPU cannot be used ({cause}), so the networks run on the CPU."])
    return torch.device("cpu")


@contextmanager
def one_thread() -> Iterator[None]:
    """Sums depend on how they are shared among threads, so fits run side by side on one thread each."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


@contextmanager
def reproducible(seed: int, *purpose: str | int) -> Iterator[None]:
    """One thread, and PyTorch's generators seeded for a purpose. The caller's state comes back after."""
    with (
        one_thread(),
        torch.random.fork_rng(range(torch.cuda.device_count())),
        torch.backends.cudnn.flags(enabled=True, deterministic=True),
    ):
        torch.manual_seed(random_stream(seed, "torch", *purpose).integers(2**63))
        yield
