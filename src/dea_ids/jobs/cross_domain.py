"""The table of a study's selector across domains."""

import json
from pathlib import Path

import pandas as pd

from dea_ids.spreadsheet import write_csv

COLUMNS = ["shots", "n_features", "f1", "fpr", "fpr_low", "fpr_high", "macro_recall", "worst_recall"]


def tabulate(metrics: list[Path], experiment_keys: dict[str, str], table: Path) -> None:
    results = {key: row for path in metrics for key, row in json.loads(path.read_bytes())["results"].items()}
    rows = pd.DataFrame([results[key] | {"method": name} for name, key in experiment_keys.items()])
    rows["features"] = rows["features"].map("; ".join)
    write_csv(rows.reindex(columns=["method", *COLUMNS, "features", "reason"]).convert_dtypes(), table)
