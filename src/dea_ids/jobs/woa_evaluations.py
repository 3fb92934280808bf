"""Where the WOA study's models meet test rows."""

from pathlib import Path

import pandas as pd

from dea_ids.data.study_pool import StudyPool
from dea_ids.jobs.study_files import noted, read_tables, write_tables
from dea_ids.studies import woa, woa_evaluation
from dea_ids.studies.rows import StudyRows, class_notes


def evaluate(
    models: list[Path],
    search: Path,
    train: Path,
    test: Path,
    grouping: str | None,
    folds: int,
    tables: list[Path],
) -> None:
    training = StudyPool.read(train)
    grouping = woa.grouping_of(training, grouping)
    rows = StudyRows.for_models(StudyPool.read(test), grouping, models[0])
    fitted, tunings = zip(*map(woa.load, models), strict=True)
    notes = class_notes(training.classes(grouping), pd.Series(rows.y), folds)
    whales = read_tables([search])["search"].set_index("search").to_dict("index")["woa"]
    if not whales["n_features"]:
        notes.append("Every feature is constant in the training rows, so the search selected none.")
    if empty := whales["empty_subsets"]:
        notes.append(f"Moves of a whale to an empty subset, which is never scored or chosen: {empty}.")
    results = woa_evaluation.evaluate([stages for variants in fitted for stages in variants], rows)
    write_tables(results | {"tuning": pd.concat(tunings)} | noted(notes), tables)
