"""The windows most worth labelling: suspicious, not plainly a known attack, and unlike each other.

A flood is millions of windows that all depart from benign traffic in the same direction. So windows are
compared by that direction alone, and each pick is the one furthest from all the picks before it.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa

from dea_ids.detector.detector import Detector
from dea_ids.detector.features import encode
from dea_ids.detector.model import combine

LEAST_HELD, HELD_PER_PICK = 500, 3
"""More candidates than picks are carried along, so that the order of the input matters little."""
CHUNK_WINDOWS = 4096
LEAST_WORTH = 0.01
FARTHEST = 4.0
"""The squared distance between opposite directions."""


@dataclass(frozen=True)
class _Candidates:
    windows: pa.Table
    directions: np.ndarray
    worth: np.ndarray

    def __getitem__(self, places: np.ndarray) -> Self:
        return type(self)(self.windows.take(places), self.directions[places], self.worth[places])

    def __add__(self, other: Self) -> Self:
        return type(self)(
            pa.concat_tables([self.windows, other.windows]),
            np.vstack([self.directions, other.directions]),
            np.concatenate([self.worth, other.worth]),
        )


def suggest(detector: Detector, batches: Iterable[pa.Table], count: int) -> pa.Table:
    """`count` of the windows, or all if there are fewer, the most useful first. Memory stays flat."""
    room = max(LEAST_HELD, HELD_PER_PICK * count)
    held, least_gain = None, 0.0
    for batch in batches:
        for start in range(0, len(batch), CHUNK_WINDOWS):
            fresh = _candidates(detector, batch[start : start + CHUNK_WINDOWS])
            if held and least_gain:
                apart = 2 - 2 * (fresh.directions @ held.directions[:room].T).max(axis=1)
                fresh = fresh[np.flatnonzero(fresh.worth * apart > least_gain)]
            held = held + fresh if held else fresh
            if len(held.worth) > 2 * room:
                held, least_gain = _spread(held, room)
    if held is None:
        raise ValueError("There is no window to choose from.")
    return _spread(held, count)[0].windows


def _candidates(detector: Detector, windows: pa.Table) -> _Candidates:
    model, matrix = detector.model, encode(detector.features, windows)
    parts, offsets = model.parts(matrix), model.novelty.departures(matrix)
    worth = (combine(parts) / max(detector.threshold, 1)).clip(0, 1) ** 2
    if model.supervised:
        margins = (parts[1] - model.supervised.scale.offset) / model.supervised.scale.slope
        worth *= 1 / (1 + np.exp(margins))
    directions = offsets / np.maximum(np.linalg.norm(offsets, axis=1, keepdims=True), 1e-9)
    return _Candidates(windows, directions, worth + LEAST_WORTH)


def _spread(candidates: _Candidates, count: int) -> tuple[_Candidates, float]:
    """Each pick has the most gain: worth times squared distance from earlier picks. Also the last gain."""
    apart, picks, gain = np.full(len(candidates.worth), FARTHEST), [], 0.0
    for _ in range(min(count, len(apart))):
        gains = candidates.worth * apart
        picks.append(pick := int(gains.argmax()))
        gain = float(gains[pick])
        apart = np.minimum(apart, (2 - 2 * (candidates.directions @ candidates.directions[pick])).clip(0))
        apart[pick] = -1
    return candidates[np.array(picks)], gain
