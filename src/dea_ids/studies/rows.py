"""A study's rows as its models take them, and what must be said about their classes."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd

from dea_ids.data.study_pool import StudyPool
from dea_ids.errors import InputError, some_of
from dea_ids.features.encoding import Encoder

MOST_CLASSES = 200
FEW_TEST_ROWS = 20
ENCODER_FILE = "encoder.json"
NOTHING_SELECTED = "no feature was selected"


@dataclass(frozen=True)
class StudyRows:
    X: np.ndarray
    y: np.ndarray
    encoder: Encoder

    @classmethod
    def for_training(cls, pool: StudyPool, grouping: str, scale: bool = False) -> Self:
        classes, location = pool.classes(grouping), pool.note["location"]
        if classes.nunique() < 2:
            raise InputError(
                f"The training rows of {location} hold one class only, {classes.iloc[0]}. "
                "A study needs at least two: add rows of another."
            )
        if classes.nunique() > MOST_CLASSES:
            raise InputError(
                f"The training rows of {location} hold {classes.nunique():,} classes, and a study takes at "
                f"most {MOST_CLASSES}. Check that reading.label_column names the right column."
            )
        return cls.encoded(pool, grouping, Encoder(scale).fit(pool.features))

    @classmethod
    def for_models(cls, pool: StudyPool, grouping: str, models: Path) -> Self:
        """Encoded as the training rows of the models in that folder were."""
        if pool.rows.empty:
            raise InputError(f"{pool.note['location']} leaves no rows to test on. Give more distinct rows.")
        return cls.encoded(
            pool, grouping, Encoder.from_plain(json.loads((models / ENCODER_FILE).read_bytes()))
        )

    @classmethod
    def encoded(cls, pool: StudyPool, grouping: str, encoder: Encoder) -> Self:
        X = encoder.transform(pool.features).to_numpy(np.float32)
        return cls(np.ascontiguousarray(X), pool.classes(grouping).to_numpy(object), encoder)

    @property
    def names(self) -> np.ndarray:
        return self.encoder.feature_names_in_

    def save_encoder(self, models: Path) -> None:
        models.mkdir(parents=True, exist_ok=True)
        (models / ENCODER_FILE).write_text(json.dumps(self.encoder.plain()), encoding="utf-8")


def class_notes(training: pd.Series, test: pd.Series, folds: int) -> list[str]:
    """From the class of each training row and of each test row."""
    trained, tested = training.value_counts().sort_index(), test.value_counts().sort_index()
    found = {
        f"Fewer training rows than the {folds} folds, so validated in some folds only (one row: in none)": (
            trained[trained < folds]
        ),
        "Missing from training, so all these test rows are errors and the class counts as F1 0": (
            tested[~tested.index.isin(trained.index)]
        ),
        "No test rows, so left out of the averages (training rows in brackets)": (
            trained[~trained.index.isin(tested.index)]
        ),
        f"Fewer than {FEW_TEST_ROWS} test rows, so a single row can move macro-F1 a long way": (
            tested[tested < FEW_TEST_ROWS]
        ),
    }
    return [
        f"{note}: {some_of((f'{name} ({rows:,})' for name, rows in sizes.items()), 20)}."
        for note, sizes in found.items()
        if len(sizes)
    ]
