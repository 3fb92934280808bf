"""The paper's pools: uniform samples of the common features."""

from pathlib import Path

import numpy as np
import pyarrow.parquet as pq

from dea_ids.data.columns import ADDED
from dea_ids.data.numeric import zero_filled
from dea_ids.data.pairing import Pairing, pair
from dea_ids.data.pools import read_note, write_pool
from dea_ids.data.reference import DataReference
from dea_ids.data.sampling import uniform_sample
from dea_ids.progress import progress
from dea_ids.seeds import random_stream
from dea_ids.startup import without_pandas


@without_pandas()
def find_common_features(source: DataReference, target: DataReference, pairing: Path) -> None:
    paired = pair(source.open(), target.open())
    pairing.write_text(paired.model_dump_json(indent=2), encoding="utf-8")
    print(f"{len(paired.common)} features are common to the source and the target.")
    for reason in dict.fromkeys(paired.left_out.values()):
        names = [name for name, its_reason in paired.left_out.items() if its_reason == reason]
        print(f"Left out: {', '.join(names)} ({reason}).")


@without_pandas()
def draw_pool(data: DataReference, pairing: Path, name: str, rows: int, seed: int, pool: Path) -> None:
    dataset = data.open()
    paired = Pairing.model_validate_json(pairing.read_bytes())
    sample = uniform_sample(dataset, rows, random_stream(seed, "pool", name), paired.columns_of(dataset))
    note = dataset.summary() | {"family_order": list(dataset.description.families)}
    write_pool(zero_filled(sample.rename_columns([*paired.common, *ADDED])), note, pool)
    print(describe_draw(name, len(sample), note))


def redraw_pool(
    data: DataReference, pairing: Path, main: Path, name: str, rows: int, seeds: list[int], pools: list[Path]
) -> None:
    """The `main` pool again, under other seeds. One that holds all of its data gets bootstrap samples."""
    note = read_note(main)
    for seed, pool in zip(progress(seeds, name), pools, strict=True):
        if note["rows"] > note["pool_rows"]:
            draw_pool(data, pairing, name, rows, seed, pool)
            continue
        whole = pq.ParquetFile(main).read()
        drawn = random_stream(seed, "bootstrap", name).integers(len(whole), size=len(whole))
        write_pool(whole.take(np.sort(drawn)), note | {"bootstrap": True}, pool)
        print(f"{name}: its pool holds all {len(whole):,} rows, so seed {seed} draws with replacement.")


def describe_draw(name: str, drawn: int, note: dict) -> str:
    dropped = ", ".join(f"{reason}: {count:,}" for reason, count in note["dropped"].items()) or "none"
    filled = sum(note["missing_cells"].values()) + sum(note["infinite_cells"].values())
    return (
        f"{name}: {drawn:,} of {note['rows']:,} rows of {note['title']}. Rows dropped: {dropped}. "
        f"Missing or infinite cells set to 0: {filled:,}. Files left out: {len(note['left_out'])}."
    )
