"""Rows that are equal by value: within the training rows, and between them and the test rows."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd
import pyarrow as pa

from dea_ids.data.columns import BENIGN, FAMILY
from dea_ids.features.shortcuts.checks import WHOLE_ROWS, Check, Finding

DUPLICATES, CONFLICTS = "duplicate rows", "conflicting labels"
MIXER = np.uint64(0x9E3779B97F4A7C15)


def fingerprints(rows: pa.Table, columns: Sequence[str]) -> np.ndarray:
    """A 64-bit hash of each row."""
    keys = np.zeros(len(rows), np.uint64)
    for name in columns:
        cells = rows[name].to_numpy()
        keys ^= pd.util.hash_array(cells) if cells.dtype == object else (cells + 0.0).view(np.uint64)
        keys ^= keys >> 32
        keys *= MIXER
        keys ^= keys >> 29
    return keys


def check_copies(rows: pa.Table, columns: Sequence[str]) -> list[Check]:
    """Compared on `columns`, the ones that a model sees: a clock would make every row unique."""
    if not columns:
        return [Check(name, not_checked="no column is left to compare") for name in (DUPLICATES, CONFLICTS)]
    table = pd.DataFrame({"key": fingerprints(rows, columns), FAMILY: rows[FAMILY].to_numpy()})
    return [_duplicates(table), _conflicts(table)]


def _duplicates(table: pd.DataFrame) -> Check:
    repeats = table.duplicated()
    if not repeats.any():
        return Check(DUPLICATES)
    by_family = repeats.groupby(table[FAMILY]).mean()
    evidence = (
        f"{repeats.sum():,} of {len(table):,} rows ({repeats.mean():.2%}) repeat an earlier row, most often "
        f"in {by_family.idxmax()} ({by_family.max():.1%}). A split by row would put copies on both sides."
    )
    return Check(DUPLICATES, [Finding(WHOLE_ROWS, "duplicates", evidence, drop=False)])


def _conflicts(table: pd.DataFrame) -> Check:
    if table[FAMILY].nunique() < 2:
        return Check(CONFLICTS, not_checked="all rows have one family")
    torn = table[table.groupby("key")[FAMILY].transform("nunique") > 1]
    if torn.empty:
        return Check(CONFLICTS)
    with_benign = torn["key"].isin(torn.loc[torn[FAMILY] == BENIGN, "key"])
    evidence = (
        f"{len(torn):,} rows ({len(torn) / len(table):.2%}) equal a row of another family. For "
        f"{with_benign.sum():,} of them, benign and attack labels disagree. No model gets them all right."
    )
    return Check(CONFLICTS, [Finding(WHOLE_ROWS, "conflicting_labels", evidence, drop=False)])


def overlap(
    test: pa.Table, training: Iterable[pa.Table], kept: Sequence[str], shortcuts: Sequence[str]
) -> pd.DataFrame:
    """By family, the test rows that equal a training row: in every column, and in the `kept` ones."""
    test_kept, test_shortcuts = fingerprints(test, kept), fingerprints(test, shortcuts)
    keys = {"equal_rows": test_kept + 3 * test_shortcuts, "equal_without_shortcuts": test_kept}
    wanted = {name: pd.Index(values).unique() for name, values in keys.items()}
    met = {name: np.zeros(len(index), bool) for name, index in wanted.items()}
    for batch in training:
        of_kept = fingerprints(batch, kept)
        for name, values in zip(keys, (of_kept + 3 * fingerprints(batch, shortcuts), of_kept), strict=True):
            places = wanted[name].get_indexer(values)
            met[name][places[places >= 0]] = True
    equal = pd.DataFrame({name: met[name][wanted[name].get_indexer(values)] for name, values in keys.items()})
    equal.insert(0, "test_rows", 1)
    return equal.groupby(pd.Series(test[FAMILY].to_numpy(), name=FAMILY)).sum().reset_index()
