"""The detector that users get: a model, thresholds that hold a budget, and a record of both."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa

from dea_ids.data.window_sizes import WindowPlan
from dea_ids.detector.calibration import Calibration, calibrate_windows
from dea_ids.detector.card import Provenance
from dea_ids.detector.features import Feature, encode
from dea_ids.detector.model import Model, combine
from dea_ids.detector.streams import Trail
from dea_ids.errors import InputError
lazy from dea_ids.detector.bundle import read_bundle, write_bundle

SCORE = "score"
REFERENCE_WINDOWS, REFERENCE_BLOCK = 5000, 100


@dataclass(frozen=True)
class Verdicts:
    score: np.ndarray
    """Higher is more suspicious: about -log10 of the share of benign windows that score higher."""
    alert: np.ndarray
    sustained: np.ndarray
    family: pa.Array
    """The likely family of a flagged window, else empty. `unknown` is like no labelled attack."""


@dataclass(frozen=True)
class Detector:
    features: tuple[Feature, ...]
    plan: WindowPlan
    model: Model
    calibration: Calibration
    provenance: Provenance
    reference: pa.Table
    """Benign windows in runs: the features, and a `score` from a model that had not seen them."""

    @classmethod
    def load(cls, folder: str | Path) -> Self:
        return cls(**read_bundle(Path(folder)))

    def save(self, folder: str | Path) -> None:
        write_bundle(self, Path(folder))

    @property
    def feature_names(self) -> list[str]:
        return [feature.name for feature in self.features]

    @property
    def threshold(self) -> float:
        return self.calibration.alert.value

    @property
    def fpr_budget(self) -> float:
        return self.calibration.alert.budget

    def scores(self, windows: pa.Table) -> np.ndarray:
        return self.model.scores(encode(self.features, windows))

    def score(self, windows: pa.Table, trail: Trail | None = None) -> Verdicts:
        """Pass the same `trail` with each batch of a stream, so that `sustained` sees across batches."""
        matrix = encode(self.features, windows)
        parts = self.model.parts(matrix)
        scores = combine(parts)
        alert, sustained = self.calibration.flags(scores, (trail or Trail()).levels(windows, scores))
        flagged, places = alert | sustained, np.zeros(len(scores), np.int64)
        places[flagged] = 1 + self.model.families(matrix.compress(flagged, 1), parts[:, flagged])
        return Verdicts(scores, alert, sustained, pa.array(["", *self.model.family_names]).take(places))

    def explain(self, windows: pa.Table) -> np.ndarray:
        """What each of `features` adds to each window's score: a row for each window."""
        return self.model.contributions(encode(self.features, windows))

    def recalibrated(
        self, benign: pa.Table, fpr_budget: float | None = None, origin: str = "new traffic"
    ) -> Self:
        """With thresholds and reference from fresh benign windows, in their order. The model stays."""
        if not len(benign):
            raise InputError(f"{origin} holds no full window to calibrate on.")
        budget = self.fpr_budget if fpr_budget is None else fpr_budget
        if not 0 < budget < 1:
            raise InputError(f"The false-alarm budget must lie between 0 and 1, not {budget}.")
        scores, old = self.scores(benign), self.calibration
        calibration = calibrate_windows(
            benign,
            scores,
            budget,
            old.alert.confidence,
            old.block_windows,
            self.model.knows_attacks,
            old.of_windows,
        )
        return replace(
            self,
            calibration=replace(calibration, recalibrated_on=origin),
            reference=reference_of(benign.select(self.feature_names), scores),
        )


def reference_of(benign: pa.Table, scores: np.ndarray) -> pa.Table:
    """Evenly spaced runs of the windows, with their scores."""
    block = np.arange(len(benign)) // REFERENCE_BLOCK
    kept = np.linspace(0, block[-1], REFERENCE_WINDOWS // REFERENCE_BLOCK).round()
    name = SCORE if SCORE not in benign.column_names else f"{SCORE} (detector)"
    return benign.append_column(name, pa.array(scores)).filter(np.isin(block, kept)).replace_schema_metadata()
