"""One side of a split, stored as Parquet and read back as a data set with each row's origin."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from pydantic import TypeAdapter

from dea_ids.config.captures import Windowing
from dea_ids.data.columns import FILE
from dea_ids.data.dataset import Dataset, Tally
from dea_ids.data.descriptions import Column, Description
from dea_ids.data.parquet_file import ParquetFile
from dea_ids.data.pools import NOTE_KEY, read_note
from dea_ids.data.table_file import Part


def full_note(dataset: Dataset) -> dict[str, Any]:
    """The summary with the whole description, which for a user's own table exists nowhere else."""
    return dataset.summary() | {
        "description": TypeAdapter(Description).dump_python(dataset.description, mode="json")
    }


def description_in(note: dict[str, Any]) -> Description:
    return TypeAdapter(Description).validate_python(note["description"])


def store(dataset: Dataset, batches: Iterable[dict[Path, pa.Table]]) -> None:
    """Append batches of `dataset` to the files that they are dealt to."""
    with ExitStack() as stack:
        writers: dict[Path, pq.ParquetWriter] = {}
        for dealt in batches:
            for path, batch in dealt.items():
                if path not in writers:
                    writers[path] = stack.enter_context(pq.ParquetWriter(path, batch.schema))
                writers[path].write_table(batch)
        for writer in writers.values():
            writer.add_key_value_metadata({NOTE_KEY: json.dumps(full_note(dataset))})


class StoredDataset(Dataset):
    def __init__(self, path: Path) -> None:
        self._note = read_note(path)
        self.description = description_in(self._note)
        self.location, self.is_synthetic = self._note["location"], self._note["synthetic"]
        self.labelled, self.tally, self._bindings = True, Tally(), []
        self.windowing = Windowing(**self._note["windowing"]) if self._note["windowing"] else None
        self.files = [ParquetFile(Part(path.name, path, lambda: path.open("rb")))]
        stored = [
            column
            for column in self.description.layout.columns
            if column.name in (self.files[0].header or ())
        ]
        self.features = [column for column in stored if not column.identifier]
        self.identifiers = [column for column in stored if column.identifier]

    def batches(self, columns: Sequence[Column] | None = None) -> Iterator[pa.Table]:
        for batch in super().batches(columns):
            files = batch[FILE].combine_chunks().dictionary_encode().indices.to_numpy()
            starts = np.flatnonzero(np.diff(files, prepend=-1))
            yield from (batch[start:end] for start, end in pairwise([*starts, len(batch)]))

    def summary(self) -> dict[str, Any]:
        return self._note | {
            "rows": self.tally.rows.total(),
            "rows_before_split": self._note["rows"],
            "verdict_rows": self._note["verdict_rows"] | self._added_ranges(),
            "notes": self._note["notes"] + self.notes(),
        }

    def notes(self) -> list[str]:
        """Those of the split were given when it was made."""
        return self._added_notes()
