"""Check every row of some data, and count what it holds."""

from collections import Counter
from pathlib import Path
from typing import Any

from dea_ids.config.captures import Captures
from dea_ids.config.reading import Reading
from dea_ids.data.columns import FAMILY, LABEL
from dea_ids.data.pools import count_values
from dea_ids.data.reference import DataReference


def inspect(
    location: str | Path, reading: Reading | None = None, captures: Captures | None = None
) -> dict[str, Any]:
    """With a labels file, the rows are those that a fit would be given."""
    captures = captures or Captures()
    labels_file = captures.labels and {"path": captures.labels, "target": str(location), "for_training": True}
    given = {"reading": reading or Reading(), "captures": captures.windowing(), "labels": labels_file}
    dataset = DataReference.model_validate(given | {"location": str(location)}).open()
    dataset.announce = None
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
