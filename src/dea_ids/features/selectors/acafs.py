"""Adaptive class-aware feature selection (ACAFS, section 2.3)."""

from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.utils.validation import validate_data

from dea_ids.data.columns import BENIGN
from dea_ids.features.boosting import split_gains
from dea_ids.features.class_aware import Relevance
from dea_ids.features.folds import class_codes
from dea_ids.features.selectors._base import MaskSelector
from dea_ids.features.subset_trials import SubsetTrials, Trial
from dea_ids.seeds import random_stream

REFINEMENT = ["n_features", "macro_f1", "macro_f1_std", "rare_recall", "objective", "admissible", "chosen"]


class ClassAwareSelector(MaskSelector):
    """Rank a pool by mutual information (stage 1), and let XGBoost choose how many to keep (stage 2).

    Each class's best features lead the pool and are always kept. If no feature is significant, none is kept.
    `config/README.md` describes the parameters, under `acafs.selection`.

    After `fit`, `scores_` has a row for each feature, `refinement_` one for each count that stage 2 tried,
    `threshold_` is the permutation threshold, and `rare_classes_` are those whose recall stage 2 weighed.
    """

    def __init__(
        self,
        alpha: float = 0.6,
        permutations: int = 100,
        quantile: float = 0.99,
        pool_size: int = 40,
        tolerance: float = 0.01,
        std_weight: float = 1.0,
        recall_weight: float = 1.0,
        rare_classes: int = 2,
        candidates: int = 8,
        folds: int = 5,
        rows: int = 4000,
        rounds: int = 10,
        random_state: int = 42,
    ) -> None:
        self.alpha = alpha
        self.permutations = permutations
        self.quantile = quantile
        self.pool_size = pool_size
        self.tolerance = tolerance
        self.std_weight = std_weight
        self.recall_weight = recall_weight
        self.rare_classes = rare_classes
        self.candidates = candidates
        self.folds = folds
        self.rows = rows
        self.rounds = rounds
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        X, y = validate_data(self, X, y)
        classes, codes = class_codes(y, "ACAFS")
        random = random_stream(self.random_state, "permutations")
        relevance = Relevance.measure(X, codes, self.permutations, self.quantile, random)
        pool, coverage = relevance.pool(self.alpha, self.pool_size), relevance.coverage()
        rare = self._rarest(classes, codes)
        self.threshold_, self.rare_classes_ = relevance.threshold, classes[rare]
        self.refinement_, gains = pd.DataFrame(columns=REFINEMENT), np.zeros(0)
        if len(pool):
            self.refinement_, gains = self._refine(X, codes, pool, int(coverage.any(axis=1).sum()), rare)
        kept, positions = pool[: len(gains)], np.arange(X.shape[1])
        self.support_ = np.isin(positions, kept)
        self.scores_ = pd.DataFrame(
            {
                "feature": self.column_names(),
                "global_mi": relevance.overall,
                "worst_class_mi": relevance.by_class.min(axis=1),
                "composite": relevance.composite(self.alpha),
                "significant": relevance.significant,
                "covers": [", ".join(map(str, classes[row])) for row in coverage],
                "pool_rank": pd.Series(np.arange(len(pool)) + 1, pool, "Int64").reindex(positions),
                "selected": self.support_,
                "importance": pd.Series(gains / (gains.max(initial=0) or 1), kept).reindex(positions),
            }
        )
        return self

    def _rarest(self, classes: np.ndarray, codes: np.ndarray) -> np.ndarray:
        """A class of one row is never validated, so it has no recall."""
        sizes = np.bincount(codes)
        eligible = np.flatnonzero((sizes > 1) & (classes.astype(str) != BENIGN))
        return eligible[np.argsort(sizes[eligible], kind="stable")[: self.rare_classes]]

    def _refine(
        self, X: np.ndarray, codes: np.ndarray, pool: np.ndarray, least: int, rare: np.ndarray
    ) -> tuple[pd.DataFrame, np.ndarray]:
        """Equation 5: its table, and the gains of the features that it keeps. Ties go to the fewest."""
        random = random_stream(self.random_state, "refinement folds")
        trials = SubsetTrials(X, codes, self.folds, self.rows, self.rounds, random)
        sizes = np.unique(np.linspace(max(1, least), len(pool), self.candidates).round().astype(int))
        tried = [[trials.run(pool[:size], fold) for fold in range(trials.folds)] for size in sizes]
        table = pd.DataFrame([self._judge(each, rare) for each in tried]).assign(n_features=sizes)
        table["admissible"] = table["macro_f1"] >= table["macro_f1"].max() - self.tolerance
        chosen = int(table["objective"].where(table["admissible"]).argmax())
        table["chosen"] = table.index == chosen
        return table[REFINEMENT], np.sum([split_gains(trial.booster) for trial in tried[chosen]], axis=0)

    def _judge(self, folds: list[Trial], rare: np.ndarray) -> dict[str, float]:
        f1 = np.array([trial.macro_f1 for trial in folds])
        recalls = pd.DataFrame([trial.recalls[rare] for trial in folds]).mean()
        return {
            "macro_f1": f1.mean(),
            "macro_f1_std": f1.std(),
            "rare_recall": recalls.mean(),
            "objective": f1.mean() - self.std_weight * f1.std() + self.recall_weight * recalls.sum(),
        }


METHOD = ClassAwareSelector
QUICK = {"permutations": 20, "candidates": 2, "folds": 2, "rounds": 3}
