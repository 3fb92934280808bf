"""A train/test split for data that has none."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dea_ids.config.reading import Split
from dea_ids.data.columns import BENIGN, FAMILY, LABEL
from dea_ids.data.dataset import Dataset
from dea_ids.data.judging import judged_in
from dea_ids.data.stored import store

LEAST_BLOCKS = 25
"""Small classes get smaller blocks, so that they still reach both sides in about the right share."""


def split(
    dataset: Dataset, settings: Split, random: np.random.Generator, by_row: bool, train: Path, test: Path
) -> None:
    """Stratified, in blocks where order means something, with all copies of a row on one side.

    Rows with an analyst's verdict stay for training, with their blocks and their copies.
    `by_row` gives the papers' protocol instead: stratified, with every row dealt on its own.
    """
    rows = _survey(dataset)
    block_rows = settings.block_rows if dataset.description.ordered and not by_row else 1

    def dealt_beside(staying: np.ndarray) -> np.ndarray:
        in_test = deal(rows.labels, block_rows, settings.test_share, random, staying)
        return in_test if by_row else join_copies(in_test, rows.fingerprints, staying)

    in_test = dealt_beside(rows.judged)
    needed = rows.benign if rows.benign.any() else np.ones(len(in_test), bool)
    if (rows.judged & needed).any() and not in_test[needed].any():
        print("The verdicts leave too little to test on, so the rows that they cover are split like others.")
        in_test = dealt_beside(rows.judged & ~needed)

    def dealt() -> Iterator[dict[Path, pa.Table]]:
        start = 0
        for batch in dataset.batches([*dataset.features, *dataset.identifiers]):
            side = in_test[start : start + len(batch)]
            start += len(batch)
            yield {train: batch.filter(~side), test: batch.filter(side)}

    store(dataset, dealt())


def deal(
    labels: np.ndarray,
    block_rows: int,
    test_share: float,
    random: np.random.Generator,
    staying: np.ndarray | None = None,
) -> np.ndarray:
    """Which rows go to the test side. A class's first block never does, nor one with a `staying` row."""
    in_test = np.zeros(len(labels), bool)
    for label in np.unique(labels):
        members = np.flatnonzero(labels == label)
        size = min(block_rows, max(1, len(members) // LEAST_BLOCKS))
        # Whole tens, so that ten consecutive rows can still be merged into one window.
        size -= size % 10 if size > 10 else 0
        block = np.arange(len(members)) // size
        blocks = block[-1] + 1
        is_free = np.arange(blocks) > 0
        if staying is not None:
            is_free[block[staying[members]]] = False
        free = np.flatnonzero(is_free)
        wanted = min(len(free), max(1, round(test_share * blocks)))
        in_test[members] = np.isin(block, free[random.choice(len(free), wanted, replace=False)])
    return in_test


def join_copies(
    in_test: np.ndarray, fingerprints: np.ndarray, staying: np.ndarray | None = None
) -> np.ndarray:
    """Every copy of a row follows the first, unless one of them is `staying` for training."""
    _, first, copy_of = np.unique(fingerprints, return_index=True, return_inverse=True)
    sides = in_test[first]
    if staying is not None:
        sides[copy_of[staying]] = False
    return sides[copy_of]


class _Survey(NamedTuple):
    """An entry for each row."""

    labels: np.ndarray
    """Its class, as a number."""
    fingerprints: np.ndarray
    """A hash of its features."""
    benign: np.ndarray
    judged: np.ndarray


def _survey(dataset: Dataset) -> _Survey:
    codes: dict[str, int] = {}
    parts = []
    names = [column.name for column in dataset.features]
    for batch in dataset.batches():
        encoded = batch[LABEL].combine_chunks().dictionary_encode()
        known = [codes.setdefault(label, len(codes)) for label in encoded.dictionary.to_pylist()]
        parts.append(
            _Survey(
                np.array(known, np.int32)[encoded.indices.to_numpy()],
                pd.util.hash_pandas_object(batch.select(names).to_pandas(), index=False).to_numpy(),
                pc.equal(batch[FAMILY], BENIGN).to_numpy(),
                judged_in(batch, dataset.verdict_rows()),
            )
        )
    return _Survey(*map(np.concatenate, zip(*parts, strict=True)))
