"""The paper's pools: uniform samples of the common features."""

from pathlib import Path
from typing import Any

import numpy as np
import pyarrow.parquet as pq

from dea_ids.data.columns import ADDED
from dea_ids.data.dataset import Dataset
from dea_ids.data.numeric import zero_filled
from dea_ids.data.pairing import Pairing, pair
from dea_ids.data.pools import read_note, write_pool
from dea_ids.data.reference import DataReference
from dea_ids.data.sampling import uniform_samples
from dea_ids.errors import some_of
from dea_ids.seeds import random_stream
from dea_ids.startup import without_pandas


@without_pandas()
def find_common_features(source: DataReference, target: DataReference, pairing: Path) -> None:
    paired = pair(source.glance(), target.glance())
    pairing.write_text(paired.model_dump_json(indent=2), encoding="utf-8")
    print(f"{len(paired.common)} features are common to the source and the target.")
    for reason in dict.fromkeys(paired.left_out.values()):
        names = [name for name, its_reason in paired.left_out.items() if its_reason == reason]
        print(f"Left out: {', '.join(names)} ({reason}).")


@without_pandas()
def draw_pool(data: DataReference, pairing: Path, name: str, rows: int, seed: int, pool: Path) -> None:
    _draw(data.open(), _read_pairing(pairing), name, rows, {seed: pool})


@without_pandas()
def draw_second_target(data: DataReference, pairing: Path, rows: int, seed: int, pool: Path) -> None:
    """It had no say in the common features, so it may lack some. The models that need them get marked."""
    dataset, paired = data.open(), _read_pairing(pairing)
    lacking = paired.lacking_in(dataset)
    present = {name: quantity for name, quantity in paired.common.items() if name not in lacking}
    stated = {"common_features": list(paired.common), "lacking": lacking}
    _draw(dataset, Pairing(common=present, left_out={}), "second_target", rows, {seed: pool}, stated)
    if lacking:
        print(f"second_target lacks {some_of(lacking)}. Table 15 marks the models that need them.")


@without_pandas()
def redraw_pool(
    data: DataReference, pairing: Path, main: Path, name: str, rows: int, seeds: list[int], pools: list[Path]
) -> None:
    """The `main` pool again, under other seeds. One that holds all of its data gets bootstrap samples."""
    note, by_seed = read_note(main), dict(zip(seeds, pools, strict=True))
    if note["rows"] > note["pool_rows"]:
        _draw(data.open(), _read_pairing(pairing), name, rows, by_seed)
        return
    whole = pq.ParquetFile(main).read()
    for seed, pool in by_seed.items():
        drawn = random_stream(seed, "bootstrap", name).integers(len(whole), size=len(whole))
        write_pool(whole.take(np.sort(drawn)), note | {"bootstrap": True}, pool)
        print(f"{name}: its pool holds all {len(whole):,} rows, so seed {seed} draws with replacement.")


def _read_pairing(path: Path) -> Pairing:
    return Pairing.model_validate_json(path.read_bytes())


def _draw(
    dataset: Dataset,
    paired: Pairing,
    name: str,
    rows: int,
    pools: dict[int, Path],
    stated: dict[str, Any] | None = None,
) -> None:
    """A pool for each seed, from one pass over the files."""
    randoms = [random_stream(seed, "pool", name) for seed in pools]
    samples = uniform_samples(dataset, rows, randoms, paired.columns_of(dataset))
    for sample, pool in zip(samples, pools.values(), strict=True):
        note = dataset.summary() | {"family_order": list(dataset.description.families)} | (stated or {})
        write_pool(zero_filled(sample.rename_columns([*paired.common, *ADDED])), note, pool)
        print(describe_draw(name, len(sample), note))


def describe_draw(name: str, drawn: int, note: dict) -> str:
    dropped = ", ".join(f"{reason}: {count:,}" for reason, count in note["dropped"].items()) or "none"
    filled = sum(note["missing_cells"].values()) + sum(note["infinite_cells"].values())
    return (
        f"{name}: {drawn:,} of {note['rows']:,} rows of {note['title']}. Rows dropped: {dropped}. "
        f"Missing or infinite cells set to 0: {filled:,}. Files left out: {len(note['left_out'])}."
    )
