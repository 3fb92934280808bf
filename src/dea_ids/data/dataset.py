"""The one reader: files of any known data set, as batches of clean rows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dea_ids.config.reading import Reading
from dea_ids.data.cells import CellError
from dea_ids.data.columns import FAMILY, FILE, LABEL, ROW
from dea_ids.data.descriptions import Column
from dea_ids.data.files import Side, list_files
from dea_ids.data.labels import Labels
from dea_ids.data.opening import list_parts, open_table
from dea_ids.data.recognition import recognise
from dea_ids.data.table_file import Chunk
from dea_ids.errors import InputError, some_of

DECIMALS = 9
"""Float noise such as 0.8999999999999999 breaks the ties that the KS statistic depends on."""
TOO_LARGE_TO_ROUND = 1e15


@dataclass
class Tally:
    """What reading has met so far."""

    rows: Counter[str] = field(default_factory=Counter)
    """Data rows found, by file."""
    parsed: int = 0
    dropped: Counter[str] = field(default_factory=Counter)
    missing_cells: Counter[str] = field(default_factory=Counter)
    infinite_cells: Counter[str] = field(default_factory=Counter)


class Dataset:
    """Recognised files. Numbers are float64, with NaN for a missing or infinite cell."""

    def __init__(
        self, location: str | Path, side: Side = "all", reading: Reading | None = None, labelled: bool = True
    ) -> None:
        """With `labelled` off, labels are not read, and rows have no `label` and `family`."""
        reading = reading or Reading()
        listing = list_files(location)
        self.location, self.labelled, self.is_synthetic = str(location), labelled, listing.is_synthetic
        parts, self.left_out = list_parts(listing, side)
        if not parts:
            raise InputError(f"{location} has no {side} files.")
        self.files = [open_table(part) for part in parts]
        self.description, self._bindings = recognise(self.files, reading)
        self._labels = Labels(self.description, reading.extra_labels)
        self.tally = Tally()
        known = self.description.layout.columns
        present = [set(binding.positions) for binding in self._bindings]
        in_some, in_all = set.union(*present), set.intersection(*present)
        self.features = [column for column in known if column.name in in_some and not column.identifier]
        self.identifiers = [column for column in known if column.name in in_all and column.identifier]
        self.unknown_columns = sorted({name for binding in self._bindings for name in binding.unknown})
        for file, names in zip(self.files, present, strict=True):
            if lacking := [column.name for column in self.features if column.name not in names]:
                raise InputError(
                    f"{file.part.path} lacks columns that the other files have: {some_of(lacking)}. "
                    "Use files of one release, with the same columns."
                )

    def batches(self, columns: Sequence[Column] | None = None) -> Iterator[pa.Table]:
        """Every row, in order, in flat memory. A batch lies within one file."""
        for file_index, first_row, chunk in self.chunks():
            yield self.parse(file_index, [chunk], first_row + np.arange(len(chunk)), columns)

    def chunks(self) -> Iterator[tuple[int, int, Chunk]]:
        """Rows that are not parsed yet, with their file's index and the number of the first."""
        self.tally = Tally()
        for file_index, file in enumerate(self.files):
            self.tally.rows[file.part.name] = 0
            for chunk in file.chunks(self.tally.dropped):
                first_row = self.tally.rows[file.part.name]
                self.tally.rows[file.part.name] += len(chunk)
                yield file_index, first_row, chunk
        if not self.tally.rows.total():
            raise InputError(f"{self.location} has a header but no rows.")

    def parse(
        self,
        file_index: int,
        chunks: Sequence[Chunk],
        rows: np.ndarray,
        columns: Sequence[Column] | None = None,
    ) -> pa.Table:
        """The `columns` (by default all features), then label, family, file and row."""
        file, binding = self.files[file_index], self._bindings[file_index]
        columns = self.features if columns is None else columns
        at = binding.positions
        numbers = [at[column.name] for column in columns if not column.text]
        texts = [at[column.name] for column in columns if column.text]
        label_at = [binding.label] if self.labelled and binding.label is not None else []
        try:
            cells = file.parse(chunks, numbers, texts + label_at, self.description.layout.missing)
        except CellError as error:
            named = [f", column '{name}'," for name, position in at.items() if position == error.column]
            place = f"{file.part.path}: data row {rows[error.index] + 1}{''.join(named)}"
            raise InputError(f"{place} {error.problem}.") from None
        table = {
            column.name: cells[at[column.name]]
            if column.text
            else self._clean(column, cells[at[column.name]])
            for column in columns
        }
        if self.labelled:
            written = (
                cells[label_at[0]] if label_at else pa.repeat(self._label_in_name(file_index), len(rows))
            )
            table[LABEL], table[FAMILY] = self._resolve(written, str(file.part.path))
        parsed = pa.table(table | {FILE: pa.repeat(file.part.name, len(rows)), ROW: rows})
        self.tally.parsed += len(rows)
        if self.labelled and (unlabelled := parsed[LABEL].null_count):
            self.tally.dropped["no label"] += unlabelled
            return parsed.filter(pc.is_valid(parsed[LABEL]))
        return parsed

    def summary(self) -> dict[str, Any]:
        """What was read, for `inspect` and the report."""
        found = self.tally.rows.total()
        return {
            "dataset": self.description.name,
            "title": self.description.title,
            "location": self.location,
            "synthetic": self.is_synthetic,
            "rows": found - self.tally.dropped["no label"],
            "files": dict(self.tally.rows),
            "features": [column.name for column in self.features],
            "unknown_columns": self.unknown_columns,
            "left_out": self.left_out,
            "dropped": dict(self.tally.dropped),
            "rows_parsed": self.tally.parsed,
            "every_row_checked": self.tally.parsed == found,
            "missing_cells": dict(self.tally.missing_cells),
            "infinite_cells": dict(self.tally.infinite_cells),
        }

    def _clean(self, column: Column, cells: pa.Array) -> np.ndarray:
        values = cells.to_numpy(zero_copy_only=False)
        ordinary = np.abs(values) < TOO_LARGE_TO_ROUND
        if ordinary.all():
            return values.round(DECIMALS)
        infinite = np.isinf(values)
        self.tally.missing_cells += Counter({column.name: int(np.isnan(values).sum())})
        self.tally.infinite_cells += Counter({column.name: int(infinite.sum())})
        values = np.where(infinite, np.nan, values)
        values[ordinary] = values[ordinary].round(DECIMALS)
        return values

    def _label_in_name(self, file_index: int) -> str:
        path = Path(self.files[file_index].part.path)
        if not self.description.labels_from_names:
            raise InputError(
                f"{path} has no '{self.description.label_columns[0]}' column, "
                f"which holds the labels of {self.description.title}. Use a copy that has it."
            )
        return self._labels.written_in_name(path.absolute())

    def _resolve(self, written: pa.Array, file: str) -> tuple[pa.Array, pa.Array]:
        spellings = written.dictionary_encode()
        resolved = [
            self._labels.resolve(label, file) if label not in ("", "NaN", "nan") else (None, None)
            for label in spellings.dictionary.to_pylist()
        ]
        classes, families = (pa.array([each[part] for each in resolved], pa.string()) for part in (0, 1))
        return classes.take(spellings.indices), families.take(spellings.indices)
