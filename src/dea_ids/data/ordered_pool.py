"""Pools that keep the order of their rows: every benign and rare row, and blocks of the floods."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from dea_ids.data.columns import BENIGN, FAMILY, LABEL

BLOCK_ROWS = 50
SLACK = 1.5


@dataclass
class _Class:
    """Each block of a class's rows gets a random key, and the blocks with the lowest are kept."""

    cap: int
    seen: int = 0
    lowest: np.ndarray = field(default_factory=lambda: np.empty(0))
    open_key: float = 1.0

    def keys_for(self, count: int, random: np.random.Generator) -> np.ndarray:
        blocks = (self.seen + np.arange(count)) // BLOCK_ROWS - (self.seen - 1) // BLOCK_ROWS
        keys = np.concatenate([[self.open_key], random.random(blocks[-1])])
        self.seen, self.open_key = self.seen + count, keys[-1]
        self.lowest = np.sort(np.concatenate([self.lowest, keys[1:]]))[: max(1, self.cap // BLOCK_ROWS)]
        return keys[blocks]

    @property
    def cutoff(self) -> float:
        return self.lowest[-1] if self.seen > self.cap else 1.0


def ordered_sample(
    batches: Iterable[pa.Table],
    benign_rows: int,
    class_rows: int,
    random: np.random.Generator,
    must_stay: Callable[[pa.Table], np.ndarray] | None = None,
) -> tuple[pa.Table | None, Counter[str]]:
    """A class over its cap keeps random blocks of consecutive rows. Also counts all rows of each class.

    The rows of a batch that `must_stay` marks are kept beyond the cap.
    """
    classes: dict[str, _Class] = {}
    held: list[tuple[pa.Table, np.ndarray, np.ndarray]] = []
    thin_at = benign_rows
    for batch in batches:
        labels = batch[LABEL].combine_chunks().dictionary_encode()
        codes, keys, owners = labels.indices.to_numpy(), np.empty(len(batch)), np.empty(len(batch), np.int64)
        for code, label in enumerate(labels.dictionary.to_pylist()):
            members = np.flatnonzero(codes == code)
            is_benign = batch[FAMILY][members[0]].as_py() == BENIGN
            entry = classes.setdefault(label, _Class(benign_rows if is_benign else class_rows))
            keys[members], owners[members] = entry.keys_for(len(members), random), list(classes).index(label)
        if must_stay:
            keys[must_stay(batch)] = 0
        held += _thin([(batch, keys, owners)], classes)
        if sum(len(keys) for _, keys, _ in held) > thin_at:
            held = _thin(held, classes)
            thin_at = max(thin_at, int(SLACK * sum(len(keys) for _, keys, _ in held)))
    kept = [rows for rows, _, _ in _thin(held, classes)]
    return pa.concat_tables(kept) if kept else None, Counter(
        {name: each.seen for name, each in classes.items()}
    )


def _thin(
    held: list[tuple[pa.Table, np.ndarray, np.ndarray]], classes: dict[str, _Class]
) -> list[tuple[pa.Table, np.ndarray, np.ndarray]]:
    cutoffs = np.array([entry.cutoff for entry in classes.values()])
    return [
        (rows, keys, owners) if kept.all() else (rows.filter(kept), keys[kept], owners[kept])
        for rows, keys, owners in held
        if (kept := keys <= cutoffs[owners]).any()
    ]
