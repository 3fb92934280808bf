"""Check every row of some data, and count what it holds."""

from collections import Counter
from pathlib import Path
from typing import Any

from dea_ids.config.reading import Reading
from dea_ids.data.columns import FAMILY, LABEL
from dea_ids.data.dataset import Dataset
from dea_ids.data.pools import count_values


def inspect(location: str | Path, reading: Reading | None = None) -> dict[str, Any]:
    dataset = Dataset(location, reading=reading)
    families: Counter[str] = Counter()
    labels: Counter[str] = Counter()
    for batch in dataset.batches():
        families += count_values(batch[FAMILY])
        labels += count_values(batch[LABEL])
    description, summary = dataset.description, dataset.summary()
    present = {*summary["features"], *description.lacks}
    return summary | {
        "families": dict(sorted(families.items())),
        "labels": dict(sorted(labels.items())),
        "identifiers": [column.name for column in dataset.identifiers],
        "absent_columns": [
            column.name
            for column in description.layout.columns
            if not (column.identifier or column.name in present)
        ],
    }
