"""Where the ACAFS study's models meet test rows."""

from pathlib import Path

import pandas as pd

from dea_ids.data.study_pool import StudyPool
from dea_ids.jobs.study_files import noted, read_tables, write_tables
from dea_ids.studies import acafs_evaluation
from dea_ids.studies.acafs import ACAFS, Run
from dea_ids.studies.rows import StudyRows, class_notes


def evaluate(
    models: list[Path],
    selected: list[Path],
    test: Path,
    batches: dict[str, list[Run]],
    grouping: str,
    folds: int,
    left_out: str,
    tables: list[Path],
) -> None:
    """`left_out` says why the networks are, if they are."""
    rows, chosen = StudyRows.for_models(StudyPool.read(test), grouping, models[0]), read_tables(selected)
    classes, selections = chosen["training_classes"], chosen["selections"]
    balancing = pd.concat(read_tables([folder / "balancing.csv"])["balancing"] for folder in models)
    notes = class_notes(classes["class"].repeat(classes["rows"].tolist()), pd.Series(rows.y), folds)
    tiny = balancing.dropna(subset="note").drop_duplicates("class")
    notes += [f"{name} has {note}." for name, note in zip(tiny["class"], tiny["note"], strict=True)]
    if not selections[ACAFS].any():
        notes.append("No feature tells more about the classes than chance does, so ACAFS selected none.")
    if left_out:
        notes.append(f"The two-stage CNN and the TabTransformer were left out. {left_out}")
    runs, rare = {folder: batches[folder.name] for folder in models}, classes["class"][classes["rare"]]
    results = acafs_evaluation.evaluate(runs, selections, rare.tolist(), rows)
    write_tables(results | {"balancing": balancing} | noted(notes), tables)
