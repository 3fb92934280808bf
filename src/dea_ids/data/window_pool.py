"""What the detector's pools hold: windows in order, and a note of how they were made."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from dea_ids.data.columns import LABEL
from dea_ids.data.descriptions import Column
from dea_ids.data.pools import count_values, read_note
from dea_ids.data.stored import description_in
from dea_ids.data.window_sizes import WindowPlan


@dataclass(frozen=True)
class WindowPool:
    rows: pa.Table
    """Features (NaN if missing); label, family, file, row, last_row; a capture's times and hosts."""
    note: dict[str, Any]

    @classmethod
    def read(cls, path: Path) -> Self:
        return cls(pq.ParquetFile(path).read().combine_chunks(), read_note(path))

    @property
    def plan(self) -> WindowPlan:
        return WindowPlan(**self.note["plan"])

    @property
    def features(self) -> list[Column]:
        known = description_in(self.note).layout.by_name
        return [known[name] for name in self.note["features"]]

    def weights(self) -> np.ndarray:
        """How many windows of the files each row stands for: more than 1 in a class that was capped."""
        kept, labels = count_values(self.rows[LABEL]), self.rows[LABEL].combine_chunks().dictionary_encode()
        ratios = [self.note["class_windows"][label] / kept[label] for label in labels.dictionary.to_pylist()]
        return np.array(ratios)[labels.indices.to_numpy()]
