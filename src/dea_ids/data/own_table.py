"""A description for a table of the user's own, made from its first rows and a few settings."""

import re
from collections.abc import Sequence
from contextlib import suppress

from dea_ids.config.reading import Reading
from dea_ids.data.cells import MISSING, CellError
from dea_ids.data.columns import ADDED, BENIGN
from dea_ids.data.descriptions import Column, Description, Layout, name_key
from dea_ids.data.dialect import is_number
from dea_ids.data.table_file import Chunk, TableFile
from dea_ids.errors import InputError, UnknownTableError, did_you_mean, some_of

OWN_TABLE = "own-table"
MAX_COLUMNS = 10_000
NO_VALUE = ("-", "?")


def is_index_column(name: str) -> bool:
    return bool(re.fullmatch(r"|unnamed: \d+|index|__index_level_\d+__|#", name.strip(), re.I))


def describe_own_table(heads: Sequence[tuple[TableFile, Chunk]], reading: Reading) -> Description:
    file = heads[0][0]
    if file.header is None:
        raise InputError(
            f"{file.part.path} has no header line, and is no known data set. Add the column names."
        )
    if reading.label_column is None:
        raise UnknownTableError(
            f"{file.part.path} is no known data set (its columns: {some_of(file.header)}).",
            "To read a table of your own, set reading.label_column in the config.",
        )
    if file.width > MAX_COLUMNS:
        raise InputError(f"{file.part.path} has {file.width:,} columns; the limit is {MAX_COLUMNS:,}.")
    if name_key(reading.label_column) not in map(name_key, file.header):
        close = did_you_mean(reading.label_column, file.header)
        raise InputError(
            f"{file.part.path} has no column '{reading.label_column}' (reading.label_column).{close}"
        )

    identifiers = set(map(name_key, reading.identifiers))
    names = {
        position: name
        for position, name in enumerate(file.header)
        if name_key(name) != name_key(reading.label_column) and not is_index_column(name)
    }
    cells = _first_cells(heads, [at for at, name in names.items() if name_key(name) not in identifiers])
    columns = []
    for position, name in names.items():
        key = name_key(name)
        is_identifier = key in identifiers
        columns.append(
            Column(
                name=f"{name} (feature)" if name in ADDED else name,
                quantity=f"{OWN_TABLE}: {key}",
                aliases=(name,),
                text=is_identifier or _holds_text(cells[position]),
                identifier=is_identifier,
            )
        )
    return Description(
        name=OWN_TABLE,
        title="your own table",
        layout=Layout(OWN_TABLE, "your own columns", tuple(columns), missing=NO_VALUE),
        families={BENIGN: reading.benign_labels},
        label_columns=(reading.label_column,),
        open_labels=True,
        ordered=True,
    )


def _first_cells(heads: Sequence[tuple[TableFile, Chunk]], positions: list[int]) -> dict[int, list[str]]:
    cells: dict[int, list[str]] = {position: [] for position in positions}
    for file, head in heads:
        if file.header == heads[0][0].header:
            # Reading reports a faulty row, with its line.
            with suppress(CellError):
                for position, column in file.parse([head], (), positions, ()).items():
                    cells[position] += column.to_pylist()
    return cells


def _holds_text(cells: list[str]) -> bool:
    """Mostly words. A few words among numbers are a fault, which reading reports."""
    filled = [cell for cell in cells if cell not in (*MISSING, *NO_VALUE)]
    numbers = sum(is_number(cell) or "inf" in cell.lower()[:4] for cell in filled)
    return numbers < 0.9 * len(filled) or (not filled and any(cell in NO_VALUE for cell in cells))
