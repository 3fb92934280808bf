"""The paper's tables."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from dea_ids.data.pools import read_note
from dea_ids.report import paper_tables
from dea_ids.spreadsheet import read_csv, write_csv


class RowReference(BaseModel):
    """A table's row: its labels, and where its metrics are."""

    labels: dict[str, Any]
    metrics: Path
    key: str


def drift_table(number: int, drift: Path, table: Path) -> None:
    write_csv(paper_tables.drift_view(number, read_csv(drift, ("feature",))), table)


def metrics_table(
    number: int,
    rows: list[RowReference],
    table: Path,
    drift: Path | None = None,
    redrawn: list[Path] | None = None,
) -> None:
    results = _look_up(rows)
    if drift:
        results = paper_tables.with_overlap(results, read_csv(drift, ("feature",)))
    if number == 16:
        test = json.loads(rows[0].metrics.read_bytes())["test"]
        write_csv(paper_tables.family_table(results, test["families"], test["family_order"]), table)
    elif number == 27:
        pools = " and ".join(sorted({path.stem for path in redrawn or [] if "bootstrap" in read_note(path)}))
        main, *further = results
        draws = [main, *({**row, "bootstrapped": pools} for row in further)]
        write_csv(paper_tables.resampling_table(draws), table)
    else:
        write_csv(paper_tables.view(results, paper_tables.COLUMNS[number]), table)


def fewshot_table(rows: list[RowReference], table: Path, runs: Path) -> None:
    every_run = paper_tables.view(_look_up(rows), paper_tables.FEWSHOT_RUNS)
    write_csv(every_run, runs)
    write_csv(paper_tables.fewshot_table(every_run), table)


def _look_up(rows: list[RowReference]) -> paper_tables.Results:
    results_in = cache(lambda path: json.loads(path.read_bytes())["results"])
    return [results_in(row.metrics)[row.key] | row.labels for row in rows]
