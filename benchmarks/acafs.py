"""ACAFS's stage 1, beside the same steps on scikit-learn's `mutual_info_classif`.

The baseline's scores and two of its permutations are timed, and the permutations are scaled to all 100.
Both run on one thread, on the same rows.
"""

from dataclasses import replace

import numpy as np
from harness import Cost, arguments, compare, time_function
from scipy.stats import spearmanr
from sklearn.feature_selection import mutual_info_classif
from study_rows import training_pool

from dea_ids.config.acafs import ClassAwareSelection
from dea_ids.features.class_aware import Relevance
from dea_ids.studies.rows import StudyRows

SETTINGS = ClassAwareSelection()
SLICES, MOST_ROWS, TIMED_PERMUTATIONS, TOP = ("cse-cic-ids2018", "ton-iot"), 20_000, 2, 20


def side_by_side(name: str, X: np.ndarray, codes: np.ndarray) -> None:
    random, ours, theirs, null = np.random.default_rng(0), [], [], []

    def stage_1() -> None:
        ours.append(Relevance.measure(X, codes, SETTINGS.permutations, SETTINGS.quantile, random))
        ours[0].pool(SETTINGS.alpha, SETTINGS.pool_size)

    def score(labels: np.ndarray) -> np.ndarray:
        return mutual_info_classif(X, labels, random_state=0)

    our_cost = time_function(stage_1)
    tasks = [codes, *(codes == code for code in np.unique(codes))]
    scoring = time_function(lambda: theirs.extend(map(score, tasks)))
    shuffling = time_function(
        lambda: null.extend(score(random.permutation(codes)) for _ in range(TIMED_PERMUTATIONS))
    )
    scale = SETTINGS.permutations / TIMED_PERMUTATIONS
    their_cost = Cost(
        scoring.seconds + scale * shuffling.seconds, scoring.cpu_seconds + scale * shuffling.cpu_seconds
    )
    job = f"ACAFS stage 1 on {name}, {len(X):,} rows of {X.shape[1]} features"
    compare(job, our_cost, "`mutual_info_classif`, scaled", their_cost)
    baseline = replace(ours[0], overall=theirs[0], by_class=np.column_stack(theirs[1:]))
    scores = [each.composite(SETTINGS.alpha) for each in (ours[0], baseline)]
    shared = np.intersect1d(*(np.argsort(-each)[:TOP] for each in scores))
    print(f"  composite scores: Spearman {spearmanr(*scores)[0]:.3f}; {len(shared)} of the top {TOP} shared")


def main() -> None:
    slices = arguments(__doc__).slices
    for slice_name in SLICES if slices else SLICES[:1]:
        name, pool = training_pool(slices, slice_name)
        rows = StudyRows.for_training(pool, "family")
        kept = np.random.default_rng(0).permutation(len(rows.y))[:MOST_ROWS]
        side_by_side(name, rows.X[kept].astype(float), np.unique(rows.y[kept], return_inverse=True)[1])


if __name__ == "__main__":
    main()
