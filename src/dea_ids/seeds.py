"""An independent random stream for each purpose."""

import zlib

import numpy as np


def random_stream(seed: int, *purpose: str | int) -> np.random.Generator:
    return np.random.default_rng([seed, *(zlib.crc32(str(part).encode()) for part in purpose)])
