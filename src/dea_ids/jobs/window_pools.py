"""The detector's pools: rows in order, as published and in equal windows."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from dea_ids.config.base import Section
from dea_ids.data.columns import ADDED, END_TIME, HOST, PACKETS, START_TIME
from dea_ids.data.dataset import Dataset
from dea_ids.data.descriptions import Column
from dea_ids.data.equal_windows import equal_windows
from dea_ids.data.judging import judged_in
from dea_ids.data.ordered_pool import ordered_sample
from dea_ids.data.pairing import Pairing
from dea_ids.data.pools import read_note, write_pool
from dea_ids.data.reference import DataReference
from dea_ids.data.sampling import uniform_sample
from dea_ids.data.stored import description_in, full_note
from dea_ids.data.window_sizes import SIZE_COLUMN, WindowPlan, packets_in, plan_windows
from dea_ids.errors import InputError
from dea_ids.seeds import random_stream

SOURCE_ROWS, SOURCE_BENIGN_ROWS, SOURCE_CLASS_ROWS = 100_000, 3000, 200
LEAST_MERGED_BENIGN = 150
KEPT_ROWS_OF_A_VERDICT = 1000
"""The rest of a longer run, such as an hour of flood, is thinned with its class."""


class PoolSettings(Section):
    window_packets: int | None
    benign_windows: int
    class_windows: int
    seed: int


def draw_train(data: DataReference, settings: PoolSettings, published: Path, equal: Path) -> None:
    dataset = data.open()
    rows = _draw(dataset, dataset.features, _as_published(dataset), settings, "train", published)
    plan = _plan(dataset, rows, settings.window_packets)
    _draw_equal(dataset, dataset.features, plan, settings, "train", published, equal)


def draw_test(data: DataReference, train: Path, settings: PoolSettings, published: Path, equal: Path) -> None:
    dataset, note = data.open(), read_note(train)
    known = description_in(note).layout.by_name
    common = {name: known[name].quantity for name in note["features"]}
    columns = Pairing(common=common, left_out={}).columns_of(dataset)
    _draw(dataset, columns, _as_published(dataset), settings, "test", published)
    _draw_equal(dataset, columns, WindowPlan(**note["plan"]), settings, "test", published, equal)


def draw_source(data: DataReference, train: Path, seed: int, equal: Path) -> None:
    """The source's rows that have the target's window size, or can be given it, under the target's names."""
    dataset, target = data.open(), read_note(train)
    random, plan = random_stream(seed, "windows", "source"), WindowPlan(**target["plan"])
    known = description_in(target).layout.by_name
    names = {known[name].quantity: name for name in target["features"]}
    common = {column.name: names[column.quantity] for column in dataset.features if column.quantity in names}
    # Parsing every row of a large shuffled source would cost minutes, and its order is of no use.
    batches = (
        dataset.batches() if dataset.description.ordered else [uniform_sample(dataset, SOURCE_ROWS, random)]
    )
    rows, _ = ordered_sample(batches, 10 * SOURCE_BENIGN_ROWS, 10 * SOURCE_CLASS_ROWS, random)
    if rows is None:
        raise InputError(f"{dataset.location} has no labelled rows.")
    rows, limit = (
        _at_size(dataset, rows, plan) if common else (rows[:0], "it shares no column with the target")
    )
    rows = ordered_sample([rows], SOURCE_BENIGN_ROWS, SOURCE_CLASS_ROWS, random)[0] or rows
    rows = rows.select([*common, *ADDED]).rename_columns([*common.values(), *ADDED])
    write_pool(rows, dataset.summary() | {"limit": limit}, equal)
    print(f"source: {len(rows):,} windows for the detector" + (f"; {limit}." if limit else "."))


def _at_size(dataset: Dataset, rows: pa.Table, plan: WindowPlan) -> tuple[pa.Table, str]:
    if not plan.merges:
        return rows, ""
    own = _plan(dataset, rows, None)
    if own.packets is None or own.by_host != plan.by_host:
        return rows[:0], "its rows are not windows like the target's"
    if own.merges and not own.reason.startswith("the rows are shuffled"):
        merged = list(equal_windows([rows], replace(own, packets=plan.packets), strict=False))
        return (merged[0], "") if merged else (rows[:0], f"none of its rows makes {plan.packets} packets")
    kept = rows.filter(packets_in(rows[SIZE_COLUMN].to_numpy(), own.layout) == plan.packets)
    return kept, f"{own.reason}, so it offers only its rows of {plan.packets} packets"


def _as_published(dataset: Dataset) -> WindowPlan:
    return WindowPlan(dataset.description.layout.name)


def _plan(dataset: Dataset, rows: pa.Table, packets: int | None) -> WindowPlan:
    layout = dataset.description.layout
    # Layouts that extend a release, as that of captures does, have its quantities.
    release = (
        layout.by_name[SIZE_COLUMN].quantity.partition(":")[0]
        if SIZE_COLUMN in layout.by_name
        else layout.name
    )
    if captures := dataset.summary().get("windowing"):
        return WindowPlan(release, captures["window"], captures=captures)
    return plan_windows(rows, release, LEAST_MERGED_BENIGN, packets)


def _draw_equal(
    dataset: Dataset,
    columns: Sequence[Column],
    plan: WindowPlan,
    settings: PoolSettings,
    side: str,
    published: Path,
    equal: Path,
) -> None:
    if plan.merges:
        _draw(dataset, columns, plan, settings, side, equal)
    else:
        write_pool(pq.read_table(published), read_note(published) | {"plan": asdict(plan)}, equal)
    note = read_note(equal)
    lost = ", ".join(f"{reason}: {count:,}" for reason, count in note["in_no_window"].items()) or "none"
    size = f"of {plan.packets} packets" if plan.merges else "as published"
    print(f"target {side}: {note['pool_rows']:,} windows {size}. Rows in no window: {lost}.")
    if not plan.equal:
        print(f"The windows cannot be made equal: {plan.reason}.")


def _draw(
    dataset: Dataset,
    columns: Sequence[Column],
    plan: WindowPlan,
    settings: PoolSettings,
    side: str,
    pool: Path,
) -> pa.Table:
    extras = [
        column for column in dataset.identifiers if column.name in (START_TIME, END_TIME, PACKETS, HOST)
    ]
    lost: Counter[str] = Counter()
    batches = dataset.batches([*columns, *(extras if dataset.summary().get("windowing") else ())])
    random = random_stream(settings.seed, "windows", side)

    def judged(windows: pa.Table) -> np.ndarray:
        return judged_in(windows, dataset.verdict_rows(), KEPT_ROWS_OF_A_VERDICT)

    rows, counts = ordered_sample(
        equal_windows(batches, plan, lost, strict=False),
        settings.benign_windows,
        settings.class_windows,
        random,
        judged if side == "train" else None,
    )
    if rows is None:
        raise InputError(f"The {side} side of {dataset.location} has too few labelled rows to fill a window.")
    made: dict[str, Any] = {"plan": asdict(plan), "class_windows": counts, "in_no_window": lost}
    write_pool(rows, full_note(dataset) | made | {"features": [column.name for column in columns]}, pool)
    return rows
