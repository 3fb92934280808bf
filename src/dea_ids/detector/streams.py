"""Streams of windows: a file, or one host's windows in it. Blocks and trailing windows stay inside one."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa

from dea_ids.data.columns import FILE, HOST

TRAILING = 5
"""`sustained` looks at a window and the four before it."""
FLOOR = 1.0
"""Nine benign windows in ten score below this. How far below says nothing."""

Stream = tuple[str, ...]


def streams(windows: pa.Table) -> Iterator[tuple[Stream, np.ndarray]]:
    """Each stream's name, and the places of its windows, in order."""
    keys = [windows[name].combine_chunks() for name in (FILE, HOST) if name in windows.column_names]
    codes = np.zeros(len(windows), np.int64)
    for key in keys:
        encoded = key.dictionary_encode(null_encoding="encode")
        codes = codes * len(encoded.dictionary) + encoded.indices.to_numpy()
    order = np.argsort(codes, kind="stable")
    for members in np.split(order, np.flatnonzero(np.diff(codes[order])) + 1) if len(order) else ():
        yield tuple(key[members[0]].as_py() for key in keys), members


class Trail:
    """The last scores of each stream, carried from batch to batch."""

    def __init__(self) -> None:
        self._last: dict[Stream, np.ndarray] = {}

    def levels(self, windows: pa.Table, scores: np.ndarray) -> np.ndarray:
        """Each window's geometric mean with those just before it, which one extreme score hardly moves."""
        levels = np.empty(len(scores))
        for stream, members in streams(windows):
            before = self._last.get(stream, np.zeros(TRAILING - 1))
            held = np.concatenate([before, np.log(np.maximum(scores[members], FLOOR))])
            levels[members] = np.exp(np.convolve(held, np.ones(TRAILING), "valid") / TRAILING)
            self._last[stream] = held[1 - TRAILING :].copy()
        return levels
