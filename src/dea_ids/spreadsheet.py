"""CSV results in which users' text stays text when a spreadsheet opens them."""

import re
from pathlib import Path

lazy import pandas as pd

FORMULA_START = re.compile(r"^(?='*[=+\-@\t\r])")
GUARD = re.compile(r"^'(?='*[=+\-@\t\r])")


def as_text(cell: str) -> str:
    """Put an apostrophe before what a spreadsheet would run as a formula."""
    return FORMULA_START.sub("'", cell)


def write_csv(table: pd.DataFrame, path: Path) -> None:
    _rewrite_text(table, FORMULA_START, "'").to_csv(path, index=False, lineterminator="\n")


def read_csv(path: Path, text_columns: tuple[str, ...] = ()) -> pd.DataFrame:
    """What `write_csv` was given. `text_columns` stay text even where they look like numbers."""
    table = pd.read_csv(
        path,
        dtype=dict.fromkeys(text_columns, str),
        keep_default_na=False,
        na_values=[""],
    )
    return _rewrite_text(table, GUARD, "")


def _rewrite_text(table: pd.DataFrame, pattern: re.Pattern[str], replacement: str) -> pd.DataFrame:
    def rewrite(cell: object) -> object:
        return pattern.sub(replacement, cell) if isinstance(cell, str) else cell

    table = table.copy()
    for name in table.select_dtypes(exclude=["number", "bool"]):
        table[name] = table[name].astype(object).map(rewrite)
    return table.rename(columns=rewrite)
