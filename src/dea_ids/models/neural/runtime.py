"""Where networks run, and how their results stay the same from run to run."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch

from dea_ids.seeds import random_stream


def best_device() -> torch.device:
    """A CUDA GPU where there is one. An empty CUDA_VISIBLE_DEVICES keeps a run on the CPU."""
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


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
