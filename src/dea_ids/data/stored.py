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
from dea_ids.data.dataset import Dataset
from dea_ids.data.descriptions import Column, Description
from dea_ids.data.parquet_file import ParquetFile
from dea_ids.data.parsing import Run
from dea_ids.data.parts import part_of
from dea_ids.data.pools import NOTE_KEY, read_note
from dea_ids.data.recognition import Binding, Recognised
from dea_ids.data.selection import Selection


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
        self._note = note = read_note(path)
        description, file = description_in(note), ParquetFile(part_of(path))
        names = {name: position for position, name in enumerate(file.header or ())}
        windowing = Windowing(**note["windowing"]) if note["windowing"] else None
        recognised = Recognised(description, [file], [Binding(names, None, (), ())], windowing)
        self._adopt(Selection(note["location"], [file.part]), recognised)
        self.is_synthetic = note["synthetic"]

    def _tables(self, runs: Iterable[Run], columns: Sequence[Column]) -> Iterator[tuple[list[Run], pa.Table]]:
        return (([run], self._as_it_is(run, columns)) for run in runs)

    def batches(self, columns: Sequence[Column] | None = None) -> Iterator[pa.Table]:
        for batch in super().batches(columns):
            files = batch[FILE].combine_chunks().dictionary_encode().indices.to_numpy()
            starts = np.flatnonzero(np.diff(files, prepend=-1))
            yield from (batch[start:end] for start, end in pairwise([*starts, len(batch)]))

    def summary(self) -> dict[str, Any]:
        return self._note | {
            "rows": self.tally.rows.total(),
            "rows_before_split": self._note["rows"],
            "verdict_rows": self.verdict_rows(),
            "notes": self._note["notes"] + self.notes(),
        }

    def verdict_rows(self) -> dict[str, list[list[int]]]:
        return self._note["verdict_rows"] | super().verdict_rows()
