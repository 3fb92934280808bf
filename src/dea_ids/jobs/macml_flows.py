"""Write the demo's captures, and split a set of captures into flows for meta-training and for the test."""

from pathlib import Path

import pyarrow as pa

from dea_ids.config.demo import Demo
from dea_ids.config.macml import Macml
from dea_ids.config.reading import Reading, Split
from dea_ids.data.demo_captures import write_captures
from dea_ids.data.flow_split import SIDE, split_flows
from dea_ids.data.pools import write_pool
from dea_ids.terminal import printable


def simulate(dataset: str, settings: Demo, folder: Path) -> None:
    write_captures(folder, dataset, settings)


def split(
    data: dict[str, str],
    reading: Reading,
    split: Split,
    settings: Macml,
    seed: int,
    only_set: bool,
    train: Path,
    test: Path,
) -> None:
    flows, note = split_flows(data["location"], reading, split, settings, seed, only_set)
    for line in note["notes"]:
        print(printable(line))
    is_test = flows[SIDE] == "test"
    write_pool(pa.Table.from_pandas(flows[~is_test], preserve_index=False), {}, train)
    write_pool(pa.Table.from_pandas(flows[is_test], preserve_index=False), {"set": note}, test)
