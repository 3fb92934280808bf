"""Large batches, read while the one before is scored. Scoring has a fixed cost a call."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor

import pyarrow as pa

BATCH_ROWS = 16_384
MOST_PIECES = 64


def gathered(batches: Iterable[pa.Table]) -> Iterator[pa.Table]:
    return (pa.concat_tables(group).combine_chunks() for group in _groups(batches))


def read_ahead(batches: Iterator[pa.Table]) -> Iterator[pa.Table]:
    with ThreadPoolExecutor(1) as reader:
        coming = reader.submit(next, batches, None)
        while (batch := coming.result()) is not None:
            coming = reader.submit(next, batches, None)
            yield batch


def _groups(pieces: Iterable[pa.Table]) -> Iterator[list[pa.Table]]:
    held: list[pa.Table] = []
    for piece in pieces:
        held.append(piece)
        if sum(map(len, held)) >= BATCH_ROWS or len(held) >= MOST_PIECES:
            yield held
            held = []
    if held:
        yield held
