"""The one reader: files of any known data set, as batches of clean rows."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
import pyarrow as pa

from dea_ids.config.captures import Windowing
from dea_ids.config.reading import Reading
from dea_ids.data.columns import ADDED, FILE, LABEL, ROW
from dea_ids.data.descriptions import Column
from dea_ids.data.files import Listing, Side
from dea_ids.data.judging import Judge
from dea_ids.data.labelling import Labeller
from dea_ids.data.parsing import Run, for_each_row, joined, parse_groups, places
from dea_ids.data.recognition import Recognised
from dea_ids.data.selection import Selection, open_selection, select
from dea_ids.data.verdicts import Verdicts
from dea_ids.errors import InputError, some_of

NO_LABEL = "no label"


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

    def before_parsing(self) -> Tally:
        dropped = Counter({reason: count for reason, count in self.dropped.items() if reason != NO_LABEL})
        return Tally(self.rows, self.is_complete, dropped=dropped)


class Dataset:
    """Recognised files. Numbers are float64, with NaN for a missing or infinite cell."""

    added: tuple[Callable[[], Iterator[pa.Table]], Judge] | None = None
    """Parsed rows that follow those of the files, and what labelled them."""
    announce: Callable[[list[str]], None] | None = None
    """Is given the notes when all rows have been read for the first time."""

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
        reading = reading or Reading()
        selection = select(location, side, verdicts.path if verdicts else None)
        recognised = open_selection(selection, reading, (captures or Windowing()).windowing())
        labeller = Labeller(recognised, selection.listing, reading, verdicts) if labelled else None
        self._adopt(selection, recognised, labeller)

    @classmethod
    def of(cls, selection: Selection, recognised: Recognised) -> Self:
        """Unlabelled, from files that the caller has recognised."""
        dataset = cls.__new__(cls)
        dataset._adopt(selection, recognised)
        return dataset

    def _adopt(self, selection: Selection, recognised: Recognised, labeller: Labeller | None = None) -> None:
        self._recognised, self._labeller = recognised, labeller
        self._judge = labeller.judge if labeller else None
        self.location, self.left_out, self.is_live = selection.location, selection.left_out, selection.is_live
        self.is_synthetic = selection.listing.is_synthetic
        self.description = (labeller or recognised).description
        self.files, self.windowing = recognised.files, recognised.windowing
        self.features, self.identifiers = recognised.features, recognised.identifiers
        self.unknown_columns = recognised.unknown_columns
        self.tally = Tally()

    def batches(self, columns: Sequence[Column] | None = None) -> Iterator[pa.Table]:
        """Every row, in order, in flat memory. A batch lies within one file.

        It holds the `columns` (by default all features), then label, family, file and row.
        """
        columns = self.features if columns is None else columns
        runs = self._scan() if self.is_live else joined(self._scan())
        for group, table in self._tables(runs, columns):
            yield from (self._with_labels(table[rows]) for rows in places(group))
        yield from (self._as_it_is(run, columns) for run in self._added_runs())
        self._announce_notes()

    def runs(self) -> Iterator[Run]:
        """Every row, not parsed yet, in runs of one chunk."""
        yield from self._scan()
        yield from self._added_runs()
        self._announce_notes()

    def parse(self, runs: Iterable[Run], columns: Sequence[Column] | None = None) -> pa.Table:
        """Rows that were taken from `runs()`, in their order. The summary is then about these."""
        columns = self.features if columns is None else columns
        self._restart(self.tally.before_parsing())
        runs = list(joined(runs))
        own = self._tables((run for run in runs if run.file_index < len(self.files)), columns)
        tables = [self._with_labels(table) for _, table in own]
        added = [self._as_it_is(run, columns) for run in runs if run.file_index >= len(self.files)]
        return pa.concat_tables(tables + added)

    def _restart(self, tally: Tally) -> None:
        self.tally = tally
        if self._judge:
            self._judge.restart()

    def _scan(self) -> Iterator[Run]:
        self._restart(Tally())
        found = self.tally.rows
        for file_index, file in enumerate(self.files):
            found[file.part.name] = 0
            for chunk in file.chunks(self.tally.dropped):
                first_row = found[file.part.name]
                found[file.part.name] += len(chunk)
                yield Run(file_index, [chunk], np.arange(first_row, first_row + len(chunk)))
        if not found.total():
            raise InputError(f"{self.location} has a header but no rows.")
        self.tally.is_complete = True
        self._refuse_no_labels()

    def _added_runs(self) -> Iterator[Run]:
        for index, table in enumerate(self._added_tables, len(self.files)):
            self.tally.rows[table[FILE][0].as_py()] += len(table)
            yield Run(index, [table], np.arange(len(table)))

    @cached_property
    def _added_tables(self) -> list[pa.Table]:
        return list(self.added[0]()) if self.added else []

    def _as_it_is(self, run: Run, columns: Sequence[Column]) -> pa.Table:
        """Rows that were parsed before."""
        self.tally.parsed += len(run.rows)
        names = [*(column.name for column in columns), *ADDED]
        return pa.concat_tables(run.chunks).select(names).replace_schema_metadata()

    def _tables(self, runs: Iterable[Run], columns: Sequence[Column]) -> Iterator[tuple[list[Run], pa.Table]]:
        labeller = self._labeller
        wanted = list(dict.fromkeys([*columns, *(labeller.clues if labeller else ())]))
        for group, cells in parse_groups(self._recognised, wanted, bool(labeller), runs, self.is_live):
            table = {column.name: cells.columns[column.name] for column in columns}
            if labeller:
                table |= labeller.of_cells(cells, group)
            names = [self.files[run.file_index].part.name for run in group]
            table |= {FILE: for_each_row(names, group), ROW: np.concatenate([run.rows for run in group])}
            self.tally.parsed += len(table[ROW])
            self.tally.missing_cells += cells.missing
            self.tally.infinite_cells += cells.infinite
            yield group, pa.table(table)

    def _with_labels(self, table: pa.Table) -> pa.Table:
        if not self._labeller or not table[LABEL].null_count:
            return table
        self.tally.dropped[NO_LABEL] += table[LABEL].null_count
        self._refuse_no_labels()
        return table.filter(table[LABEL].is_valid())

    def _refuse_no_labels(self) -> None:
        """A sample is parsed after the last row is found, and a stream before."""
        if self.tally.is_complete and self.tally.dropped[NO_LABEL] == self.tally.rows.total():
            raise InputError(f"No row of {self.location} has a label. Fill in the label column.")

    def summary(self) -> dict[str, Any]:
        """What was read, for `inspect` and the report."""
        found, recording = self.tally.rows.total(), self._recognised.recording
        return {
            "dataset": self.description.name,
            "title": self.description.title,
            "location": self.location,
            "synthetic": self.is_synthetic,
            "rows": found - self.tally.dropped[NO_LABEL],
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
            "skipped_frames": dict(recording.tally.skipped) if recording else {},
            "verdict_rows": self.verdict_rows(),
            "notes": self.notes(),
        }

    def verdict_rows(self) -> dict[str, list[list[int]]]:
        """By file, the first and the last row of each run that a verdict has labelled so far."""
        return (self._judge.ranges() if self._judge else {}) | (self.added[1].ranges() if self.added else {})

    def notes(self) -> list[str]:
        """What the user must be told about the rows that have been read."""
        recording = self._recognised.recording
        notes = recording.notes() if recording else []
        if self.windowing and self.left_out:
            notes.append(f"Not read: {some_of(f'{name} ({why})' for name, why in self.left_out.items())}.")
        if self._labeller:
            notes += self._labeller.notes(self.tally.parsed == self.tally.rows.total())
        outside = self.added[1].notes(every_row_seen=True) if self.added else []
        return notes + [f"Outside the target: {note}" for note in outside]

    def _announce_notes(self) -> None:
        if self.announce:
            self.announce(self.notes())
            self.announce = None
