"""Run the test episodes of one set of captures, from every set's meta-trained networks."""

from pathlib import Path

from dea_ids.config.macml import Macml
from dea_ids.data.pools import read_pool
from dea_ids.models.macml.stored import PROTOTYPES, Start
from dea_ids.spreadsheet import write_csv
from dea_ids.studies.macml import Trained, run_experiments


def evaluate(
    dataset: str,
    sets: list[str],
    starts: list[Path],
    prototypes: list[Path],
    trains: list[Path],
    test: Path,
    settings: Macml,
    seed: int,
    episodes: Path,
    confusion: Path,
) -> None:
    trained = {
        name: Trained(Start.load(start), Start.load(prototype, PROTOTYPES), read_pool(train))
        for name, start, prototype, train in zip(sets, starts, prototypes, trains, strict=True)
    }
    own_first = {dataset: trained[dataset]} | trained
    tables = run_experiments(read_pool(test), own_first, settings, seed)
    for table, path in zip(tables, (episodes, confusion), strict=True):
        table.insert(0, "dataset", dataset)
        write_csv(table, path)
