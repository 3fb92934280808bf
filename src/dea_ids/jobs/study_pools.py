"""The pools of the studies of one data set."""

from pathlib import Path

import pyarrow.parquet as pq

from dea_ids.config.studies import Protocol
from dea_ids.data.columns import ADDED, FAMILY, LABEL
from dea_ids.data.labels import spelled_as
from dea_ids.data.pairing import Pairing
from dea_ids.data.pools import read_note, write_pool
from dea_ids.data.reference import DataReference
from dea_ids.data.sampling import capped_sample, uniform_sample
from dea_ids.data.stored import description_in, full_note
from dea_ids.errors import InputError
from dea_ids.features.shortcuts import shortcut_columns
from dea_ids.seeds import random_stream


def draw_train(data: DataReference, protocol: Protocol, rows: int, seed: int, pool: Path) -> None:
    dataset = data.open()
    columns = [*dataset.features, *dataset.identifiers] if protocol == "paper" else dataset.features
    sample = capped_sample(dataset.batches(columns), rows, random_stream(seed, "study", "train"))
    left_out = {column.name: "identifier" for column in dataset.identifiers if column not in columns}
    if protocol == "sound":
        shortcuts = shortcut_columns(sample.to_pandas())
        if len(shortcuts) == len(columns):
            raise InputError(
                f"Every column of {dataset.location} is a shortcut, so a sound study has nothing to learn "
                "from. The `audit` target gives the evidence."
            )
        sample, left_out = sample.drop_columns(list(shortcuts)), left_out | shortcuts
    write_pool(sample, full_note(dataset) | {"protocol": protocol, "columns_left_out": left_out}, pool)


def draw_test(data: DataReference, train: Path, rows: int, seed: int, pool: Path) -> None:
    """A uniform sample, so that the classes keep their natural mix."""
    dataset = data.open()
    known = description_in(read_note(train)).layout.by_name
    common = {name: known[name].quantity for name in pq.read_schema(train).names if name not in ADDED}
    columns = Pairing(common=common, left_out={}).columns_of(dataset)
    sample = uniform_sample(dataset, rows, random_stream(seed, "study", "test"), columns)
    write_pool(spelled_as(sample, pq.read_table(train, columns=[LABEL, FAMILY])), full_note(dataset), pool)
