"""The ACAFS study's jobs that see training rows only."""

from pathlib import Path

from dea_ids.config.acafs import Balancing, ClassAwareSelection, Networks
from dea_ids.data.study_pool import StudyPool
from dea_ids.jobs.study_files import read_tables, write_tables
from dea_ids.studies import acafs_models, acafs_selections
from dea_ids.studies.acafs import Run
from dea_ids.studies.rows import StudyRows


def select(
    train: Path,
    grouping: str,
    settings: ClassAwareSelection,
    swept: dict[str, tuple[str, float]],
    seed: int,
    tables: list[Path],
) -> None:
    rows = StudyRows.for_training(StudyPool.read(train), grouping)
    write_tables(acafs_selections.select(rows, settings, swept, seed), tables)


def fit(
    train: Path,
    selections: Path,
    grouping: str,
    runs: list[Run],
    balancing: Balancing,
    networks: Networks | None,
    models: Path,
) -> None:
    rows = StudyRows.for_training(StudyPool.read(train), grouping, scale=True)
    rows.save_encoder(models)
    chosen = read_tables([selections])["selections"]
    counts = acafs_models.fit_runs(runs, rows, chosen, balancing, networks, models)
    write_tables({"balancing": counts}, [models / "balancing.csv"])
