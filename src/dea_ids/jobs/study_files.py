"""The CSV tables that the jobs of a study pass on, by the stems of their files."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import pandas as pd

from dea_ids.spreadsheet import read_csv, write_csv
from dea_ids.terminal import printable

TEXT = ("method", "class", "true", "predicted", "feature", "covers", "note", "reason")


def write_tables(tables: Mapping[str, pd.DataFrame], paths: Iterable[Path]) -> None:
    for path in paths:
        write_csv(tables[path.stem], path)


def read_tables(paths: Iterable[Path]) -> dict[str, pd.DataFrame]:
    return {path.stem: read_csv(path, TEXT) for path in paths}


def noted(notes: list[str]) -> dict[str, pd.DataFrame]:
    """The table `notes`. They also go to the terminal and the log."""
    for note in notes:
        print(printable(note))
    return {"notes": pd.DataFrame({"note": notes})}
