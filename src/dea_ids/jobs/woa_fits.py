"""The WOA study's jobs that see training rows only."""

from pathlib import Path

from dea_ids.config.woa import Tuning, WhaleSearch
from dea_ids.data.study_pool import StudyPool
from dea_ids.jobs.study_files import read_tables, write_tables
from dea_ids.studies import woa
from dea_ids.studies.rows import StudyRows


def search(train: Path, grouping: str | None, settings: WhaleSearch, seed: int, tables: list[Path]) -> None:
    pool = StudyPool.read(train)
    rows = StudyRows.for_training(pool, woa.grouping_of(pool, grouping))
    write_tables(woa.search(rows, settings, seed), tables)


def fit(
    train: Path,
    features: Path,
    classifier: str,
    grouping: str | None,
    rounds: int,
    reweighting: float,
    tuning: Tuning,
    seed: int,
    models: Path,
) -> None:
    pool = StudyPool.read(train)
    rows = StudyRows.for_training(pool, woa.grouping_of(pool, grouping))
    tuned, table = woa.tuned_estimators(rows, classifier, rounds, tuning, seed)
    selections, families = read_tables([features])["features"], woa.attack_families(pool, rows.y)
    rows.save_encoder(models)
    woa.save(woa.fit_variants(rows, selections, classifier, tuned, families, reweighting), table, models)
