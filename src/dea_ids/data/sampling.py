"""Samples drawn in one pass, in memory that does not grow with the input."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import pyarrow as pa

from dea_ids.data.columns import LABEL
from dea_ids.data.dataset import Dataset
from dea_ids.data.descriptions import Column
from dea_ids.data.parsing import Run

SLACK = 1.5
"""How far the candidates may outgrow the sample before they are thinned."""


class _Reservoir:
    """Each row gets a random key, and the `size` lowest win."""

    def __init__(self, size: int, random: np.random.Generator) -> None:
        self._size, self._random = size, random
        self._held: list[tuple[Run, np.ndarray]] = []
        self._cutoff, self._count = 1.0, 0

    def offer(self, run: Run) -> None:
        self._hold(run, self._random.random(len(run.rows)))
        if self._count > SLACK * self._size:
            self._thin()

    def winners(self) -> list[Run]:
        if self._count > self._size:
            self._thin()
        return [run for run, _ in self._held]

    def _hold(self, run: Run, keys: np.ndarray) -> None:
        kept = np.flatnonzero(keys <= self._cutoff)
        if len(kept) == len(keys):
            self._held.append((run, keys))
        elif len(kept):
            self._held.append((Run(run.file_index, [run.chunks[0].take(kept)], run.rows[kept]), keys[kept]))
        self._count += len(kept)

    def _thin(self) -> None:
        held, self._held, self._count = self._held[::-1], [], 0
        last = self._size - 1
        self._cutoff = float(np.partition(np.concatenate([keys for _, keys in held]), last)[last])
        while held:
            self._hold(*held.pop())


def uniform_sample(
    dataset: Dataset, size: int, random: np.random.Generator, columns: Sequence[Column] | None = None
) -> pa.Table:
    """Only the rows that are drawn get parsed. They keep their order."""
    return next(uniform_samples(dataset, size, [random], columns))


def uniform_samples(
    dataset: Dataset, size: int, randoms: Sequence[np.random.Generator], columns: Sequence[Column] | None
) -> Iterator[pa.Table]:
    """A sample for each generator, from one pass. The data set's summary is about the latest."""
    reservoirs = [_Reservoir(size, random) for random in randoms]
    for run in dataset.runs():
        for reservoir in reservoirs:
            reservoir.offer(run)
    while reservoirs:
        yield dataset.parse(reservoirs.pop(0).winners(), columns)


def capped_sample(batches: Iterable[pa.Table], size: int, random: np.random.Generator) -> pa.Table:
    """At most `size` rows, in their order. The largest classes are thinned first, each uniformly."""
    held: list[pa.Table] = []
    keys: list[np.ndarray] = []
    for batch in batches:
        held.append(batch)
        keys.append(random.random(len(batch)))
        if sum(map(len, held)) > SLACK * size:
            held, keys = _cap(held, keys, size)
    return _cap(held, keys, size)[0][0]


def _cap(held: list[pa.Table], keys: list[np.ndarray], size: int) -> tuple[list[pa.Table], list[np.ndarray]]:
    rows, key = pa.concat_tables(held), np.concatenate(keys)
    label = rows[LABEL].combine_chunks().dictionary_encode().indices.to_numpy()
    order = np.lexsort((key, label))
    rank_in_class = np.empty(len(rows), int)
    rank_in_class[order] = np.arange(len(rows)) - np.searchsorted(label[order], label[order])
    kept = np.sort(np.lexsort((key, rank_in_class))[:size])
    return [rows.take(kept)], [key[kept]]
