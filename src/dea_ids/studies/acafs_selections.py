"""Every selection of features that the ACAFS study compares."""

from functools import cache

import numpy as np
import pandas as pd
from sklearn.feature_selection import RFECV
from sklearn.preprocessing import LabelEncoder

from dea_ids.config.acafs import ClassAwareSelection
from dea_ids.features.folds import capped_splits, f1_and_recalls
from dea_ids.features.selectors.acafs import ClassAwareSelector
from dea_ids.features.selectors.mrmr import MinimumRedundancy
from dea_ids.features.subset_trials import BOOSTER, REWEIGHTING
from dea_ids.models.classifiers.xgboost_trees import XGBoostTrees
from dea_ids.progress import progress
from dea_ids.seeds import random_stream
from dea_ids.studies.acafs import ACAFS, ALL
from dea_ids.studies.rows import StudyRows

RFECV_STEP = 0.05
"""The share of the features that each round of RFECV removes."""


def select(
    rows: StudyRows, settings: ClassAwareSelection, swept: dict[str, tuple[str, float]], seed: int
) -> dict[str, pd.DataFrame]:
    """Global mutual information and mRMR need a count, and get ACAFS's."""
    X, encoder = pd.DataFrame(rows.X, columns=rows.names), LabelEncoder().fit(rows.y)
    y = rows.y.astype(str)

    @cache
    def fitted(**parameters: float) -> ClassAwareSelector:
        return ClassAwareSelector().set_params(**parameters).fit(X, y)

    usual = settings.plain() | {"random_state": seed}
    main = fitted(**usual)
    scores, kept = main.scores_, int(main.support_.sum())
    selections = {
        "feature": rows.names,
        ALL: True,
        "mrmr": MinimumRedundancy(kept).fit(X, y).support_,
        "rfecv": _rfecv(rows.X, encoder.transform(rows.y), settings, seed),
        "global_mi": scores["global_mi"].rank(method="first", ascending=False) <= kept,
        "stage1": scores["pool_rank"].notna(),
        ACAFS: main.support_,
    }
    for name, (parameter, value) in progress(swept.items(), "sweeps"):
        change = (
            {"alpha": value}
            if parameter == "alpha"
            else {parameter.replace("seed", "random_state"): int(value)}
        )
        selections[name] = fitted(**usual | change).support_
    stages = {
        "features": len(scores),
        "threshold": main.threshold_,
        "significant": scores["significant"].sum(),
        "covering": (scores["covers"] != "").sum(),
        "pool": scores["pool_rank"].count(),
        "selected": kept,
    }
    sizes = pd.Series(rows.y).value_counts().sort_index().rename_axis("class").reset_index(name="rows")
    return {
        "selections": pd.DataFrame(selections),
        "scores": scores,
        "refinement": main.refinement_,
        "stages": pd.DataFrame([stages]),
        "training_classes": sizes.assign(rare=sizes["class"].isin(main.rare_classes_)),
    }


def _rfecv(X: np.ndarray, codes: np.ndarray, settings: ClassAwareSelection, seed: int) -> np.ndarray:
    """With the model, the folds and the rows of ACAFS's stage 2."""
    if X.shape[1] < 2:
        return np.ones(1, bool)
    splits = capped_splits(codes, settings.folds, settings.rows, random_stream(seed, "refinement folds"))
    used = np.unique(np.concatenate([side for split in splits for side in split]))
    model = XGBoostTrees(settings.rounds, BOOSTER["max_depth"], BOOSTER["learning_rate"], REWEIGHTING, seed)

    def macro_f1(model: XGBoostTrees, X: np.ndarray, truth: np.ndarray) -> float:
        return f1_and_recalls(truth, model.predict(X), codes.max() + 1)[0]

    folds = [(used.searchsorted(train), used.searchsorted(validation)) for train, validation in splits]
    return RFECV(model, step=RFECV_STEP, cv=folds, scoring=macro_f1).fit(X[used], codes[used]).support_
