"""Large batches, read while the one before is scored. Parsing and scoring both have a fixed cost a call."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from typing import TypeVar

import numpy as np
import pyarrow as pa

from dea_ids.data.dataset import Dataset
from dea_ids.data.descriptions import Column
from dea_ids.data.table_file import Chunk

BATCH_ROWS = 16_384
MOST_PIECES = 64

Piece = TypeVar("Piece", pa.Table, Chunk)


def large_batches(dataset: Dataset, columns: Sequence[Column]) -> Iterator[pa.Table]:
    """As `Dataset.batches`."""
    for file_index, of_file in groupby(dataset.chunks(), lambda each: each[0]):
        done = 0
        for chunks in _groups(chunk for _, _, chunk in of_file):
            count = sum(map(len, chunks))
            yield dataset.parse(file_index, chunks, done + np.arange(count), columns)
            done += count


def gathered(batches: Iterable[pa.Table]) -> Iterator[pa.Table]:
    return (pa.concat_tables(group).combine_chunks() for group in _groups(batches))


def read_ahead(batches: Iterator[pa.Table]) -> Iterator[pa.Table]:
    with ThreadPoolExecutor(1) as reader:
        coming = reader.submit(next, batches, None)
        while (batch := coming.result()) is not None:
            coming = reader.submit(next, batches, None)
            yield batch


def _groups(pieces: Iterable[Piece]) -> Iterator[list[Piece]]:
    held: list[Piece] = []
    for piece in pieces:
        held.append(piece)
        if sum(map(len, held)) >= BATCH_ROWS or len(held) >= MOST_PIECES:
            yield held
            held = []
    if held:
        yield held
