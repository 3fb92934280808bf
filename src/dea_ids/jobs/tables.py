"""The paper's tables."""

import json
from pathlib import Path

from dea_ids.report import paper_tables
from dea_ids.spreadsheet import read_csv, write_csv


def drift_table(number: int, drift: Path, table: Path) -> None:
    write_csv(paper_tables.drift_view(number, read_csv(drift, ("feature",))), table)


def metrics_table(number: int, experiment_keys: dict[str, str], metrics: list[Path], table: Path) -> None:
    batches = [json.loads(path.read_bytes()) for path in metrics]
    by_key = {key: row for batch in batches for key, row in batch["results"].items()}
    results = {name: by_key[key] for name, key in experiment_keys.items()}
    if number == 16:
        test = batches[0]["test"]
        write_csv(paper_tables.family_table(results, test["families"], test["family_order"]), table)
    else:
        write_csv(paper_tables.metrics_view(number, results), table)
