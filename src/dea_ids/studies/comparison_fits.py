"""Fit the comparison's trials. Thresholds are set on benign training windows that a model has not seen."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dea_ids.config.detector import Detector as Settings
from dea_ids.data.columns import FAMILY, LABEL
from dea_ids.data.numeric import zero_filled
from dea_ids.data.pools import features_of, is_attack
from dea_ids.data.window_sizes import LARGE, SIZE_COLUMN, packets_in
from dea_ids.detector.calibration import Calibration, Threshold, calibrate
from dea_ids.detector.export import Material
from dea_ids.detector.features import COPY, FLOW_STATE, Feature, encode
from dea_ids.detector.model import Model
from dea_ids.detector.training import LEAST_BENIGN, deal_blocks
from dea_ids.features.drift import drift_table
from dea_ids.models.experiment import Experiment
from dea_ids.models.fitting import Fitted, TrainingPools, fit
from dea_ids.studies.comparison_plan import (
    ALL,
    AUDITED,
    NUMBER_RULE,
    OURS,
    TARGET_ONLY,
    WITH_SOURCE,
    WITHOUT_LABELS,
    Trial,
)
from dea_ids.studies.label_budget import is_benign, labelled_draw, trusted_draw

SURE = 1e-7
CALIBRATION_FOLDS = 3
"""With all labels, the other methods give up one benign block in this many for their threshold."""


@dataclass(frozen=True)
class OurScorer:
    features: tuple[Feature, ...]
    model: Model

    def __call__(self, windows: pa.Table) -> np.ndarray:
        return self.model.scores(encode(self.features, windows))


@dataclass(frozen=True)
class PaperScorer:
    """Log-odds, so the paper's threshold of 0.5 is 0."""

    fitted: Fitted
    columns: tuple[str, ...]

    def __call__(self, windows: pa.Table) -> np.ndarray:
        probability = self.fitted.scores(_as_paper_pool(windows, self.columns)).astype(float)
        return np.log((probability + SURE) / (1 - probability + SURE))


@dataclass(frozen=True)
class NumberRule:
    """An attack is a row of 100 packets: in the original columns, a `Number` of 9.5."""

    layout: str

    def __call__(self, windows: pa.Table) -> np.ndarray:
        return (packets_in(windows[SIZE_COLUMN].to_numpy(), self.layout) == LARGE).astype(float)


@dataclass(frozen=True)
class Contender:
    trial: Trial
    scorer: OurScorer | PaperScorer | NumberRule | None = None
    reason: str = ""
    """Why there is no scorer."""
    thresholds: dict[float, Threshold] = field(default_factory=dict)
    """By budget. Without any, a score above 0 is an alert."""
    calibrations: dict[float, Calibration] = field(default_factory=dict)
    source_used: bool | None = None


@dataclass
class Arena:
    """Fits trials on one kind of windows."""

    material: Material
    settings: Settings
    budgets: Sequence[float]
    """The first is `fpr_budget`."""
    experiments: Mapping[str, Experiment]
    source: pd.DataFrame | None = None
    """The paper's source pool."""
    _unlabelled: dict[str, Fitted] = field(default_factory=dict)

    def fit(self, trial: Trial) -> Contender:
        if trial.method == NUMBER_RULE:
            return Contender(trial, NumberRule(self.material.target.plan.layout))
        pool = self.material.target
        if trial.labels == ALL:
            labelled, trusted = np.ones(len(pool.rows), bool), is_benign(pool)
        else:
            labelled = labelled_draw(pool, int(trial.labels), trial.seed)
            trusted = trusted_draw(pool, self.settings.trusted_benign, trial.seed)
        if trial.without:
            labelled &= pc.not_equal(pool.rows[FAMILY], trial.without).to_numpy()
        if trial.method == OURS:
            return self._ours(trial, labelled | trusted)
        return self._paper(trial, labelled, trusted)

    def _thresholds(self, scores: np.ndarray) -> dict[float, Threshold]:
        block = self.material.block(self.settings)
        return {budget: calibrate(scores, budget, self.settings.confidence, block) for budget in self.budgets}

    def _ours(self, trial: Trial, given: np.ndarray) -> Contender:
        # The source may hold the very family that is left out.
        material = replace(self.material, source=None) if trial.without else self.material
        windows = material.target.rows.filter(given)
        trained = material.train(windows, self.settings, self.budgets[0], trial.seed, name_families=False)
        calibrations = {
            budget: trained.calibrated(budget, self.settings, material.target.plan) for budget in self.budgets
        }
        return Contender(
            trial,
            OurScorer(trained.features, trained.model),
            thresholds={budget: each.alert for budget, each in calibrations.items()},
            calibrations=calibrations,
            source_used=trained.source.used,
        )

    def _paper(self, trial: Trial, labelled: np.ndarray, trusted: np.ndarray) -> Contender:
        rows = self.material.target.rows
        if trial.method in WITHOUT_LABELS:
            labelled = np.zeros(len(rows), bool)
        elif (trusted & ~labelled).sum() < max(LEAST_BENIGN, trusted.sum() // (2 * CALIBRATION_FOLDS)):
            block = self.material.block(self.settings)
            folds = deal_blocks(rows[LABEL].to_numpy(), block, CALIBRATION_FOLDS, trial.seed)
            labelled = labelled & ~(trusted & (folds == 0))
        columns = self._columns(trial.method)
        fitted = self._unlabelled.get(trial.method) or self._fit_paper(trial, columns, labelled, trusted)
        if trial.method in WITHOUT_LABELS:
            self._unlabelled[trial.method] = fitted
        if fitted.reason:
            return Contender(trial, reason=fitted.reason)
        scorer = PaperScorer(fitted, columns)
        return Contender(trial, scorer, thresholds=self._thresholds(scorer(rows.filter(trusted & ~labelled))))

    def _columns(self, method: str) -> tuple[str, ...]:
        if method in WITH_SOURCE and self.source is not None:
            return tuple(features_of(self.source).columns)
        left_out = self.material.left_out if method == AUDITED else {}
        names = (column.name for column in self.material.target.features)
        return tuple(name for name in names if left_out.get(name) in (None, FLOW_STATE, COPY))

    def _fit_paper(
        self, trial: Trial, columns: tuple[str, ...], labelled: np.ndarray, trusted: np.ndarray
    ) -> Fitted:
        rows, alone = self.material.target.rows, trial.method not in WITH_SOURCE
        experiment = self.experiments[TARGET_ONLY if alone else trial.method]
        shots = _as_paper_pool(rows.filter(labelled), columns)
        source, drift = shots[:0] if alone else self.source, None
        assert source is not None
        if experiment.selectors:
            if is_attack(source).all():
                return Fitted(reason="the source pool has no benign rows")
            benign = _as_paper_pool(rows.filter(trusted), columns)
            drift = drift_table(features_of(source[~is_attack(source)]), features_of(benign))
        return fit(replace(experiment, shots=len(shots)), TrainingPools(source, shots, drift))


def _as_paper_pool(windows: pa.Table, columns: Sequence[str]) -> pd.DataFrame:
    return zero_filled(windows.select([*columns, FAMILY])).to_pandas()
