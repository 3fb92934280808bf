"""The paper's tables as blocks: alone, or with the published row under each measured one."""

from pathlib import Path
from typing import Any

import pandas as pd

from dea_ids.report.paper_names import column_name, row_name
from dea_ids.report.published import PublishedTable, published
from dea_ids.report.section import Origin, Table
from dea_ids.report.table_layout import REASON
from dea_ids.spreadsheet import read_csv

PAPER = "dea-ids"
TWO_KEYS = (21, 24, 25, 27)
"""The tables whose rows are named by two columns."""
MOST_COLUMNS = 9
"""A table with more besides its keys is shown in two parts."""
Row = dict[str, Any]


def read_tables(paths: list[Path]) -> dict[int, pd.DataFrame]:
    numbered = {int(path.stem.removeprefix("table")): path for path in paths}
    return {number: read_csv(numbered[number], ("feature", "family")) for number in sorted(numbered)}


def paper_table(number: int) -> PublishedTable:
    return published(PAPER).tables[number]


def table_blocks(number: int, table: pd.DataFrame, beside_published: bool) -> list[Table]:
    paper = paper_table(number)
    plain = Table.of(table, paper.caption)
    rows = [dict(zip(plain.columns, row, strict=True)) for row in plain.rows]
    keys = plain.columns[: 2 if number in TWO_KEYS else 1]
    values = [column for column in plain.columns if column not in (*keys, "origin", REASON)]
    is_literature = "origin" in plain.columns
    if beside_published and not is_literature:
        rows = _interleave(rows, [dict(zip(paper.columns, row, strict=True)) for row in paper.rows], keys)
    half = -(-len(values) // 2)
    parts = [values] if len(values) <= MOST_COLUMNS else [values[:half], values[half:]]
    blocks = []
    for index, part in enumerate(parts):
        shown = [*keys, *part, *[REASON] * (REASON in plain.columns)]
        origins: list[Origin] = [row["origin"] for row in rows if "origin" in row]
        blocks.append(
            Table(
                caption=paper.caption + " (continued)" * index,
                columns=list(map(column_name, shown)),
                rows=[[row_name(column, row.get(column)) for column in shown] for row in rows],
                row_origins=origins,
                key_columns=len(keys),
                note=paper.note if origins and part is parts[-1] else "",
            )
        )
    return blocks


def _interleave(measured: list[Row], printed: list[Row], keys: list[str]) -> list[Row]:
    """A published row that has no measured one stands alone, before any summary rows."""

    def key_of(row: Row) -> tuple[Any, ...]:
        # Table 25's last row takes all benign rows, however many they are.
        return ("all",) if row.get("calibration") == "all" else tuple(row[key] for key in keys)

    waiting = {key_of(row): row | {"origin": "published"} for row in printed}
    measured_keys = set(map(key_of, measured))
    rows = []
    for row in measured:
        if key_of(row) in (("macro_recall",), ("mean", None)):
            rows += [waiting.pop(key) for key in list(waiting) if key not in measured_keys]
        rows.append(row | {"origin": "measured"})
        if match := waiting.pop(key_of(row), None):
            rows.append(match | {key: None for key in keys if match[key] == row[key]})
    return rows + list(waiting.values())
