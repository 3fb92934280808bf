"""The one reader: files of any known data set, as batches of clean rows."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dea_ids.config.captures import Windowing
from dea_ids.config.reading import Reading
from dea_ids.data.capture_file import Recording
from dea_ids.data.cells import CellError
from dea_ids.data.columns import ADDED, BENIGN, FAMILY, FILE, LABEL, ROW
from dea_ids.data.descriptions import Column, Description
from dea_ids.data.files import Listing, Side
from dea_ids.data.folder_labels import FolderLabels, label_by_folder
from dea_ids.data.judging import CLUES, Judge
from dea_ids.data.labels import Labels
from dea_ids.data.listing import captures_left_out, is_pipe, list_data
from dea_ids.data.opening import holds_capture, list_parts, open_table, part_of
from dea_ids.data.own_traffic import windowing_of
from dea_ids.data.recognition import Binding, bind_all, recognise
from dea_ids.data.table_file import Chunk, Part, TableFile
from dea_ids.data.verdicts import Verdicts
from dea_ids.errors import InputError, some_of

DECIMALS = 9
"""Float noise such as 0.8999999999999999 breaks the ties that the KS statistic depends on."""
TOO_LARGE_TO_ROUND = 1e15
BATCH_BYTES = 1 << 23
"""Enough for Arrow to parse a batch on several cores."""


@dataclass
class Tally:
    """What reading has met so far."""

    rows: Counter[str] = field(default_factory=Counter)
    """Data rows found, by file."""
    is_complete: bool = False
    parsed: int = 0
    dropped: Counter[str] = field(default_factory=Counter)
    missing_cells: Counter[str] = field(default_factory=Counter)
    infinite_cells: Counter[str] = field(default_factory=Counter)


class Dataset:
    """Recognised files. Numbers are float64, with NaN for a missing or infinite cell."""

    description: Description
    files: Sequence[TableFile]
    left_out: dict[str, str]
    windowing: Windowing | None = None
    """How the windows were made, for captures and for the tables that `extract` writes."""
    added: tuple[Callable[[], Iterator[pa.Table]], Judge] | None = None
    """Parsed rows that follow those of the files, and what labelled them."""
    announce: Callable[[list[str]], None] | None = None
    """Is given the notes when all rows have been read for the first time."""
    _bindings: list[Binding]
    _recording: Recording | None = None
    _judge: Judge | None = None

    def __init__(
        self,
        location: str | Path | Listing,
        side: Side = "all",
        reading: Reading | None = None,
        labelled: bool = True,
        captures: Windowing | None = None,
        verdicts: Verdicts | None = None,
    ) -> None:
        """With `labelled` off, labels are not read, and rows have no `label` and `family`."""
        self._reading = reading = reading or Reading()
        self.labelled = labelled
        parts = self._list(location, side, verdicts.path if verdicts else None)
        self._open(parts, (captures or Windowing()).windowing())
        if self.windowing:
            benign = {BENIGN: [*reading.benign_labels, BENIGN]}
            self.description = replace(self.description, families=benign)
        self._labels = Labels(self.description, reading.extra_labels)
        self._judge = Judge(verdicts, in_target=True) if verdicts and labelled else None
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

    def _list(self, location: str | Path | Listing, side: Side, labels_file: Path | None) -> list[Part]:
        if not isinstance(location, Listing) and is_pipe(location):
            part = part_of(Path(location))
            self._listing, self.left_out = Listing(Path("/"), {}), {}
            self.location, self.is_synthetic = str(part.path), False
            return [part]
        self._listing = location if isinstance(location, Listing) else list_data(location, labels_file)
        self.location = str(location.root if isinstance(location, Listing) else location)
        self.is_synthetic = self._listing.is_synthetic
        parts, self.left_out = list_parts(self._listing, side)
        if not parts:
            raise InputError(f"{self.location} has no {side} files.")
        return parts

    def _open(self, parts: list[Part], windowing: Windowing) -> None:
        if holds_capture(parts[0]):
            self._recording, self.windowing = Recording(parts, windowing), windowing
            self.files = self._recording.files
            self.description = self._recording.description
            self._bindings = bind_all(self.description, self.files[:1]) * len(self.files)
            return
        try:
            self.files = [open_table(part) for part in parts]
            self.description, self._bindings = recognise(self.files, self._reading)
        except InputError as error:
            if not captures_left_out(self._listing):
                raise
            raise InputError(f"{error} To read the captures beside it, name them: FOLDER/**/*.pcap") from None
        self.windowing = windowing_of(self.description, self.files)

    @property
    def is_capture(self) -> bool:
        return self._recording is not None

    @property
    def is_live(self) -> bool:
        return self.files[0].part.is_pipe

    def batches(self, columns: Sequence[Column] | None = None) -> Iterator[pa.Table]:
        """Every row, in order, in flat memory. A batch lies within one file."""
        for file_index, of_file in groupby(self._scan(), lambda each: each[0]):
            for first_row, chunks in _gathered(of_file, 0 if self.is_live else BATCH_BYTES):
                yield self.parse(file_index, chunks, first_row + np.arange(sum(map(len, chunks))), columns)
        self._announce_notes()

    def chunks(self) -> Iterator[tuple[int, int, Chunk]]:
        """Rows that are not parsed yet, with their file's index and the number of the first."""
        yield from self._scan()
        self._announce_notes()

    def _scan(self) -> Iterator[tuple[int, int, Chunk]]:
        self.tally = Tally()
        if self._judge:
            self._judge.restart()
        for file_index, file in enumerate(self.files):
            self.tally.rows[file.part.name] = 0
            for chunk in file.chunks(self.tally.dropped):
                first_row = self.tally.rows[file.part.name]
                self.tally.rows[file.part.name] += len(chunk)
                yield file_index, first_row, chunk
        if not self.tally.rows.total():
            raise InputError(f"{self.location} has a header but no rows.")
        self.tally.is_complete = True
        self._refuse_no_labels()
        for index, table in enumerate(self._added_tables, len(self.files)):
            self.tally.rows[table[FILE][0].as_py()] += len(table)
            yield index, 0, table

    def _announce_notes(self) -> None:
        if self.announce:
            self.announce(self.notes())
            self.announce = None

    @cached_property
    def _added_tables(self) -> list[pa.Table]:
        return list(self.added[0]()) if self.added else []

    def parse(
        self,
        file_index: int,
        chunks: Sequence[Chunk],
        rows: np.ndarray,
        columns: Sequence[Column] | None = None,
    ) -> pa.Table:
        """The `columns` (by default all features), then label, family, file and row."""
        columns = self.features if columns is None else columns
        if file_index < len(self.files) and self._bindings:
            return self._parse_file(file_index, chunks, rows, columns)
        self.tally.parsed += len(rows)
        names = [*(column.name for column in columns), *ADDED]
        return pa.concat_tables(chunks).select(names).replace_schema_metadata()

    def _parse_file(
        self, file_index: int, chunks: Sequence[Chunk], rows: np.ndarray, columns: Sequence[Column]
    ) -> pa.Table:
        file, binding = self.files[file_index], self._bindings[file_index]
        clues = [column for column in self.identifiers if self._judge and column.name in CLUES]
        wanted = dict.fromkeys([*columns, *clues])
        at = binding.positions
        numbers = [at[column.name] for column in wanted if not column.text]
        texts = [at[column.name] for column in wanted if column.text]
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
            table[LABEL], table[FAMILY] = self._labels.of_cells(written, str(file.part.path))
        if self._judge:
            clue_cells = {column.name: cells[at[column.name]] for column in clues}
            judged = self._judge.labels(file.part.path, file.part.name, rows, clue_cells)
            for name, overruling in zip((LABEL, FAMILY), self._labels.of_verdicts(judged), strict=True):
                table[name] = pc.coalesce(overruling, table[name])
        parsed = pa.table(table | {FILE: pa.repeat(file.part.name, len(rows)), ROW: rows})
        self.tally.parsed += len(rows)
        if self.labelled and (unlabelled := parsed[LABEL].null_count):
            self.tally.dropped["no label"] += unlabelled
            self._refuse_no_labels()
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
            "windowing": self.windowing.plain() if self.windowing else None,
            "skipped_frames": dict(self._recording.tally.skipped) if self._recording else {},
            "verdict_rows": (self._judge.ranges() if self._judge else {}) | self._added_ranges(),
            "notes": self.notes(),
        }

    def notes(self) -> list[str]:
        """What the user must be told about the rows that have been read."""
        notes = self._recording.notes() if self._recording else []
        if "_folder_labels" in vars(self):
            notes += self._folder_labels.notes
        if self.windowing and self.left_out:
            notes.append(f"Not read: {some_of(f'{name} ({why})' for name, why in self.left_out.items())}.")
        if self._judge:
            notes += self._judge.notes(self.tally.parsed == self.tally.rows.total())
        return notes + self._added_notes()

    def _added_ranges(self) -> dict[str, list[list[int]]]:
        return self.added[1].ranges() if self.added else {}

    def _added_notes(self) -> list[str]:
        notes = self.added[1].notes(every_row_seen=True) if self.added else []
        return [f"Outside the target: {note}" for note in notes]

    def _refuse_no_labels(self) -> None:
        """A sample is parsed after the last row is found, and a stream before."""
        if self.tally.is_complete and self.tally.dropped["no label"] == self.tally.rows.total():
            raise InputError(f"No row of {self.location} has a label. Fill in the label column.")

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
        part = self.files[file_index].part
        if self.windowing:
            return self._folder_labels.by_name[part.name]
        path = Path(part.path)
        if not self.description.labels_from_names:
            raise InputError(
                f"{path} has no '{self.description.label_columns[0]}' column, "
                f"which holds the labels of {self.description.title}. Use a copy that has it."
            )
        return self._labels.written_in_name(path.absolute())

    @cached_property
    def _folder_labels(self) -> FolderLabels:
        own = dict(zip((file.part.name for file in self.files), self._bindings, strict=True))
        unlabelled = [name for name, binding in own.items() if binding.label is None]
        other_side = [name for name in self._listing.sides if name not in own and not name.endswith(".zip")]
        return label_by_folder(self._listing.root, [*unlabelled, *other_side], self._reading.benign_labels)


def _gathered(chunks: Iterator[tuple[int, int, Chunk]], size: int) -> Iterator[tuple[int, list[Chunk]]]:
    """Runs of chunks of at least `size` bytes, each with the number of its first row."""
    for _, first_row, chunk in chunks:
        run, held = [chunk], chunk.nbytes
        while held < size and (following := next(chunks, None)):
            run.append(following[2])
            held += following[2].nbytes
        yield first_row, run


def open_inputs(
    locations: Sequence[str | Path], reading: Reading | None = None, captures: Windowing | None = None
) -> list[Dataset]:
    """Unlabelled. Captures of one folder that are named in a row are read together: they may be rotated."""

    def folder_of_capture(location: str | Path) -> Path | None:
        path = Path(location)
        return path.parent if path.is_file() and holds_capture(part_of(path)) else None

    sources: list[str | Path | Listing] = []
    for folder, group in groupby(locations, folder_of_capture):
        named = list(group)
        together = folder and len(named) > 1 and Listing(folder, {Path(each).name: "train" for each in named})
        sources += [together] if together else named
    return [Dataset(source, "all", reading, labelled=False, captures=captures) for source in sources]
