"""Feature selection by whale optimisation (Mortatha and Abdulah 2025, section 3.3)."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from scipy.stats import rankdata
from sklearn.utils.validation import validate_data

from dea_ids.data.columns import BENIGN
from dea_ids.features.boosting import split_gains
from dea_ids.features.folds import class_codes
from dea_ids.features.selectors._base import MaskSelector
from dea_ids.features.subset_trials import SubsetTrials
from dea_ids.features.whales import Race, Space, whale_search
from dea_ids.seeds import random_stream


@dataclass(frozen=True)
class Fitness:
    """The paper's Equation 2 on one fold, for a mask over the columns that vary."""

    trials: SubsetTrials
    varying: np.ndarray
    ranked_classes: np.ndarray
    """The AUC is the mean over these classes, each against the rest."""
    auc_weight: float
    f1_weight: float
    size_penalty: float
    width: int
    """The number of columns, constant ones included."""

    def __call__(self, mask: np.ndarray, fold: int) -> float:
        trial = self.trials.run(self.varying[mask], fold)
        auc = np.mean(
            [_auc(trial.truth == code, trial.probabilities[:, code]) for code in self.ranked_classes]
        )
        share = mask.sum() / self.width
        return float(self.auc_weight * auc + self.f1_weight * trial.macro_f1 - self.size_penalty * share)


def _auc(positive: np.ndarray, scores: np.ndarray) -> float:
    positives, negatives = positive.sum(), (~positive).sum()
    if not positives or not negatives:
        return 0.5
    return (rankdata(scores)[positive].mean() - (positives + 1) / 2) / negatives


class WhaleSelector(MaskSelector):
    """Keep the subset with the highest `auc_weight * AUC + f1_weight * F1 - size_penalty * share kept`.

    F1 is the macro average over the classes of `y`. The AUC is that of `Benign` against the rest, or the mean
    over the classes where none has that name. Both are cross-validated with a small XGBoost model.
    The features that hold `core_gain` of that model's gain are always kept, and constant columns never.
    `config/README.md` describes the parameters, under `woa.search`.

    After `fit`, `core_` marks the former, `standings_` has the best fitness and the search's counts, and
    `evaluations_` the number of subsets scored by the end of each iteration.
    """

    def __init__(
        self,
        population: int = 16,
        iterations: int = 20,
        auc_weight: float = 0.5,
        f1_weight: float = 0.5,
        size_penalty: float = 0.001,
        max_share: float = 0.6,
        core_gain: float = 0.9,
        folds: int = 5,
        repeats: int = 3,
        rows: int = 4000,
        rounds: int = 10,
        slack: float = 0.002,
        random_state: int = 42,
    ) -> None:
        self.population = population
        self.iterations = iterations
        self.auc_weight = auc_weight
        self.f1_weight = f1_weight
        self.size_penalty = size_penalty
        self.max_share = max_share
        self.core_gain = core_gain
        self.folds = folds
        self.repeats = repeats
        self.rows = rows
        self.rounds = rounds
        self.slack = slack
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        X, y = validate_data(self, X, y)
        fitness = self.fitness(X, y)
        race, self.evaluations_ = Race(fitness, fitness.trials.folds, self.slack, self.repeats), []
        self.support_, self.core_ = np.zeros((2, X.shape[1]), bool)
        if len(fitness.varying):
            space, random = self.space(fitness), random_stream(self.random_state, "whales")
            self.evaluations_ = whale_search(race, space, self.population, self.iterations, random)
            self.support_[fitness.varying[race.standings.leader]] = True
            self.core_[fitness.varying] = space.core
        self.standings_ = race.standings
        return self

    def fitness(self, X: np.ndarray, y: np.ndarray) -> Fitness:
        """What `fit` maximises, so that another search can be given the same."""
        classes, codes = class_codes(y, "The whale search")
        random = random_stream(self.random_state, "whale folds")
        benign = np.flatnonzero(classes.astype(str) == BENIGN)
        return Fitness(
            SubsetTrials(X, codes, self.folds, self.rows, self.rounds, random, self.repeats),
            varying=np.flatnonzero(X.min(axis=0) < X.max(axis=0)),
            ranked_classes=benign if len(benign) else np.arange(len(classes)),
            auc_weight=self.auc_weight,
            f1_weight=self.f1_weight,
            size_penalty=self.size_penalty,
            width=X.shape[1],
        )

    def space(self, fitness: Fitness) -> Space:
        """Where `fit` searches, from the gains of the fitness's model with every feature."""
        trials = fitness.trials
        gains = np.sum(
            [split_gains(trials.run(fitness.varying, fold).booster) for fold in range(trials.folds)], axis=0
        )
        return Space.from_gains(gains, self.core_gain, max(1, int(round(self.max_share * fitness.width, 9))))


METHOD = WhaleSelector
QUICK = {"population": 4, "iterations": 2, "folds": 2, "repeats": 1, "rounds": 3}
