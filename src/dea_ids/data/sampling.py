"""Samples drawn in one pass, in memory that does not grow with the input."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np
import pyarrow as pa

from dea_ids.data.columns import LABEL
from dea_ids.data.dataset import Dataset
from dea_ids.data.descriptions import Column
from dea_ids.data.table_file import Chunk

SLACK = 1.5
"""How far the candidates may outgrow the sample before they are thinned."""


@dataclass
class _Candidates:
    file_index: int
    chunk: Chunk
    rows: np.ndarray
    keys: np.ndarray

    def up_to(self, cutoff: float) -> "_Candidates":
        kept = np.flatnonzero(self.keys <= cutoff)
        return _Candidates(self.file_index, self.chunk.take(kept), self.rows[kept], self.keys[kept])


def uniform_sample(
    dataset: Dataset, size: int, random: np.random.Generator, columns: Sequence[Column] | None = None
) -> pa.Table:
    """Each row gets a random key, and the `size` lowest win. Only they are parsed, in their order."""
    candidates: list[_Candidates] = []
    cutoff, held = 1.0, 0
    for file_index, first_row, chunk in dataset.chunks():
        rows = np.arange(first_row, first_row + len(chunk))
        candidates.append(_Candidates(file_index, chunk, rows, random.random(len(chunk))).up_to(cutoff))
        held += len(candidates[-1].rows)
        if held > SLACK * size:
            cutoff, held = _thin(candidates, size), size
    if held > size:
        _thin(candidates, size)
    tables = []
    for file_index, group in groupby(candidates, lambda each: each.file_index):
        of_file = list(group)
        rows = np.concatenate([each.rows for each in of_file])
        tables.append(dataset.parse(file_index, [each.chunk for each in of_file], rows, columns))
    return pa.concat_tables(tables)


def _thin(candidates: list[_Candidates], size: int) -> float:
    cutoff = float(np.partition(np.concatenate([each.keys for each in candidates]), size - 1)[size - 1])
    candidates[:] = [kept for each in candidates if len((kept := each.up_to(cutoff)).rows)]
    return cutoff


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
