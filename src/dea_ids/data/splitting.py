"""A train/test split for data that has none."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from dea_ids.config.reading import Split
from dea_ids.data.columns import LABEL
from dea_ids.data.dataset import Dataset
from dea_ids.data.stored import store

LEAST_BLOCKS = 25
"""Small classes get smaller blocks, so that they still reach both sides in about the right share."""


def split(
    dataset: Dataset, settings: Split, random: np.random.Generator, by_row: bool, train: Path, test: Path
) -> None:
    """Stratified, in blocks where order means something, with all copies of a row on one side.

    `by_row` gives the papers' protocol instead: stratified, with every row dealt on its own.
    """
    labels, fingerprints = _survey(dataset)
    block_rows = settings.block_rows if dataset.description.ordered and not by_row else 1
    in_test = deal(labels, block_rows, settings.test_share, random)
    if not by_row:
        in_test = join_copies(in_test, fingerprints)

    def dealt() -> Iterator[dict[Path, pa.Table]]:
        start = 0
        for batch in dataset.batches([*dataset.features, *dataset.identifiers]):
            side = in_test[start : start + len(batch)]
            start += len(batch)
            yield {train: batch.filter(~side), test: batch.filter(side)}

    store(dataset, dealt())


def deal(labels: np.ndarray, block_rows: int, test_share: float, random: np.random.Generator) -> np.ndarray:
    """Which rows go to the test side. A class's first block always stays for training."""
    in_test = np.zeros(len(labels), bool)
    for label in np.unique(labels):
        members = np.flatnonzero(labels == label)
        size = min(block_rows, max(1, len(members) // LEAST_BLOCKS))
        # Whole tens, so that ten consecutive rows can still be merged into one window.
        size -= size % 10 if size > 10 else 0
        block = np.arange(len(members)) // size
        blocks = block[-1] + 1
        wanted = min(blocks - 1, max(1, round(test_share * blocks)))
        in_test[members] = np.isin(block, 1 + random.choice(blocks - 1, wanted, replace=False))
    return in_test


def join_copies(in_test: np.ndarray, fingerprints: np.ndarray) -> np.ndarray:
    """Every copy of a row follows the first."""
    _, first, copy_of = np.unique(fingerprints, return_index=True, return_inverse=True)
    return in_test[first][copy_of]


def _survey(dataset: Dataset) -> tuple[np.ndarray, np.ndarray]:
    """Each row's class, as a number, and a hash of its features."""
    codes: dict[str, int] = {}
    labels, fingerprints = [], []
    names = [column.name for column in dataset.features]
    for batch in dataset.batches():
        encoded = batch[LABEL].combine_chunks().dictionary_encode()
        known = [codes.setdefault(label, len(codes)) for label in encoded.dictionary.to_pylist()]
        labels.append(np.array(known, np.int32)[encoded.indices.to_numpy()])
        fingerprints.append(
            pd.util.hash_pandas_object(batch.select(names).to_pandas(), index=False).to_numpy()
        )
    return np.concatenate(labels), np.concatenate(fingerprints)
