"""What a study of one data set reads: features, and classes under a grouping."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from dea_ids.data.columns import FAMILY, LABEL
from dea_ids.data.descriptions import Description
from dea_ids.data.labels import group_of
from dea_ids.data.pools import features_of, read_note, read_pool
from dea_ids.data.stored import description_in


@dataclass(frozen=True)
class StudyPool:
    rows: pd.DataFrame
    description: Description
    note: dict[str, Any]

    @classmethod
    def read(cls, path: Path) -> StudyPool:
        note = read_note(path)
        return cls(read_pool(path), description_in(note), note)

    @property
    def features(self) -> pd.DataFrame:
        """Numbers, with NaN where a cell is missing, and text."""
        return features_of(self.rows)

    def classes(self, grouping: str = "family") -> pd.Series:
        """Each row's class name: see `group_of`. Benign rows are `Benign` under every grouping."""
        pairs = self.rows[[LABEL, FAMILY]].drop_duplicates().itertuples(index=False)
        groups = {label: group_of(self.description, grouping, label, family) for label, family in pairs}
        return self.rows[LABEL].map(groups)
