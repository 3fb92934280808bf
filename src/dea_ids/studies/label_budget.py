"""The training windows that a method gets under a budget of labels."""

import numpy as np
import pyarrow.compute as pc

from dea_ids.data.columns import BENIGN, FAMILY, LABEL
from dea_ids.data.ordered_pool import BLOCK_ROWS
from dea_ids.data.window_pool import WindowPool
from dea_ids.seeds import random_stream


def is_benign(pool: WindowPool) -> np.ndarray:
    return pc.equal(pool.rows[FAMILY], BENIGN).to_numpy()


def labelled_draw(pool: WindowPool, count: int, seed: int) -> np.ndarray:
    """Marks a uniform draw from the files' windows, at their natural mix, however the pool was capped."""
    random, drawn = random_stream(seed, "labels"), np.zeros(len(pool.rows), bool)
    natural = pool.note["class_windows"]
    counts = random.multivariate_hypergeometric(list(natural.values()), min(count, sum(natural.values())))
    for label, wanted in zip(natural, counts, strict=True):
        members = np.flatnonzero(pc.equal(pool.rows[LABEL], label).to_numpy())
        drawn[random.permutation(members)[:wanted]] = True
    return drawn


def trusted_draw(pool: WindowPool, most: int, seed: int) -> np.ndarray:
    """Marks up to `most` benign windows, in runs."""
    members, drawn = np.flatnonzero(is_benign(pool)), np.zeros(len(pool.rows), bool)
    block = np.arange(len(members)) // BLOCK_ROWS
    turn = random_stream(seed, "trusted").permutation(len(members) // BLOCK_ROWS + 1)[block]
    drawn[members[np.argsort(turn, kind="stable")[:most]]] = True
    return drawn
