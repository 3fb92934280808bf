"""Rows that an analyst has judged in traffic outside the target. They join its training side."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa

from dea_ids.config.captures import Windowing
from dea_ids.config.reading import Reading
from dea_ids.data.capture_file import OWN_TRAFFIC
from dea_ids.data.columns import FAMILY, FILE, LABEL, ROW
from dea_ids.data.dataset import Dataset
from dea_ids.data.descriptions import description
from dea_ids.data.judging import CLUES, Judge
from dea_ids.data.labels import Labels
from dea_ids.data.opening import open_table
from dea_ids.data.own_table import OWN_TABLE
from dea_ids.data.own_traffic import describe
from dea_ids.data.pairing import Pairing
from dea_ids.data.recognition import Recognised, bind_all
from dea_ids.data.selection import select
from dea_ids.data.unlabelled import open_inputs
from dea_ids.data.verdicts import Verdicts
from dea_ids.errors import InputError


def add_judged_rows(target: Dataset, verdicts: Verdicts, reading: Reading, captures: Windowing) -> None:
    """The files are read when the target's rows are."""
    judge = Judge(verdicts, in_target=False)

    def tables() -> Iterator[pa.Table]:
        judge.restart()
        for dataset in _open_like(target, verdicts.outside, reading, captures):
            if target.windowing and dataset.windowing and dataset.windowing != target.windowing:
                raise InputError(
                    f"{dataset.location}, named in {verdicts.path}, has {describe(dataset.windowing)}, but "
                    f"the target has {describe(target.windowing)}. Extract it as the target was."
                )
            yield from _judged(dataset, target, judge, Labels(target.description, reading.extra_labels))

    target.added = tables, judge


def _open_like(target: Dataset, paths: list[Path], reading: Reading, captures: Windowing) -> list[Dataset]:
    if target.description.name != OWN_TABLE:
        return open_inputs(paths, reading, target.windowing or _like(target, captures))
    # New rows of a user's own table have no label column to be recognised by.
    datasets = []
    for selection in map(select, paths):
        files = [open_table(part) for part in selection.parts]
        recognised = Recognised(target.description, files, bind_all(target.description, files))
        datasets.append(Dataset.of(selection, recognised))
    return datasets


def _like(target: Dataset, captures: Windowing) -> Windowing:
    """Captures get the columns of the target's release."""
    quantities = {column.quantity for column in target.features}

    def shared(release: str) -> int:
        return sum(each.quantity in quantities for each in description(OWN_TRAFFIC[release]).layout.columns)

    return captures.model_copy(update={"columns": max(OWN_TRAFFIC, key=shared)})


def _judged(dataset: Dataset, target: Dataset, judge: Judge, labels: Labels) -> Iterator[pa.Table]:
    names = {column.name: column.quantity for column in target.features}
    own = Pairing(common=names, left_out={}).columns_of(dataset)
    paths = {file.part.name: file.part.path for file in dataset.files}
    for batch in dataset.batches([*own, *dataset.identifiers]):
        path = paths[batch[FILE][0].as_py()]
        clues = {name: batch[name].combine_chunks() for name in CLUES if name in batch.column_names}
        written = judge.labels(path, str(path), batch[ROW].to_numpy(), clues)
        batch, written = batch.filter(written.is_valid()), written.drop_null()
        if not len(batch):
            continue
        columns = {name: batch[column.name] for name, column in zip(names, own, strict=True)}
        for column in target.identifiers:
            absent = pa.repeat("" if column.text else float("nan"), len(batch))
            columns[column.name] = batch[column.name] if column.name in batch.column_names else absent
        columns[LABEL], columns[FAMILY] = labels.of_verdicts(written)
        yield pa.table(columns | {FILE: pa.repeat(str(path), len(batch)), ROW: batch[ROW]})
