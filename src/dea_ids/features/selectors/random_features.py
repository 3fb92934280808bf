"""Features drawn at random: a control of the DEA-IDS paper (Table 14)."""

import numpy as np

from dea_ids.features.selectors._ranked import PAPER_SIZE, RankedSelector
from dea_ids.seeds import random_stream


class RandomFeatures(RankedSelector):
    def __init__(self, k: int = PAPER_SIZE, random_state: int = 42) -> None:
        self.k = k
        self.random_state = random_state

    def _scores(self, X: np.ndarray, y: np.ndarray) -> np.ndarray:
        return random_stream(self.random_state, "features").random(int(X.shape[1]))


METHOD = RandomFeatures
QUICK = {"k": 2}
