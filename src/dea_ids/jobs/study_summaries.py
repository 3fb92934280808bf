"""One summary for each study, over its data sets and protocols."""

from pathlib import Path

import pandas as pd

from dea_ids.spreadsheet import read_csv, write_csv

LEADING = ["dataset", "method", "n_features", "accuracy", "macro_f1", "fpr", "protocol"]


def merge(parts: list[Path], summary: Path) -> None:
    """Each part lies in a folder `<dataset>/<protocol>`."""
    tables = [
        read_csv(part, ("method",)).assign(dataset=part.parents[1].name, protocol=part.parent.name)
        for part in parts
    ]
    merged = pd.concat(tables, ignore_index=True).convert_dtypes()
    write_csv(merged.reindex(columns=list(dict.fromkeys([*LEADING, *merged.columns]))), summary)
