"""The detector from benign flows alone, beside an isolation forest, on the slices' test sides.

Both get the same columns, and a threshold by the same rule from blocks that they have not seen.
"""

import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import harness
import numpy as np
import pandas as pd
import pyarrow as pa
from sklearn.ensemble import IsolationForest

from dea_ids.config.detector import Detector as Settings
from dea_ids.data.window_pool import WindowPool
from dea_ids.detector.export import Material
from dea_ids.detector.features import encode
from dea_ids.detector.novelty import FINE, Standardiser
from dea_ids.detector.training import BLOCKS_WITHOUT_ATTACKS, deal_blocks
from dea_ids.evaluation.metrics import alert_rates, recall_summary
from dea_ids.studies.label_budget import is_benign

DATA_SETS = ("ton-iot", "nsl-kdd", "cic-ids2017", "cse-cic-ids2018")
POOLS = [f"results/pools/{name}.parquet" for name in ("published/target_train", "equal/target_train")]
TEST_POOL = "results/pools/equal/target_test.parquet"
SEEDS, BUDGET, FOLDS, SETTINGS = range(42, 47), 0.01, 5, Settings()


def read_pools(location: Path) -> tuple[Material, pa.Table]:
    with tempfile.TemporaryDirectory() as folder:
        run = [sys.executable, "-m", "dea_ids", "run", "--target", location, "--workdir", folder]
        harness.time_command([*run, *POOLS, TEST_POOL])
        published, equal, test = (Path(folder, pool) for pool in (*POOLS, TEST_POOL))
        return Material.read(published, equal, None), WindowPool.read(test).rows


def forest_scores(benign: np.ndarray, scored: np.ndarray, seed: int) -> np.ndarray:
    standardise = Standardiser.fit(benign, np.ones(len(benign)))
    return -IsolationForest(random_state=seed).fit(standardise(benign).T).score_samples(standardise(scored).T)


def trial(material: Material, test: pa.Table, seed: int) -> dict[str, dict[str, float]]:
    windows, block = material.target.rows.filter(is_benign(material.target)), material.block(SETTINGS)
    trained = material.train(windows, SETTINGS, BUDGET, seed)
    benign, tested = encode(trained.features, windows), encode(trained.features, test)
    folds = deal_blocks(np.zeros(len(windows)), block * BLOCKS_WITHOUT_ATTACKS[FINE], FOLDS, seed)
    unseen = np.empty(len(windows))
    for fold in range(FOLDS):
        unseen[folds == fold] = forest_scores(benign[:, folds != fold], benign[:, folds == fold], seed)
    results = {}
    for method, held_out, scores in (
        ("ours", trained.scores, trained.model.scores(tested)),
        ("isolation forest", unseen, forest_scores(benign, tested, seed)),
    ):
        calibration = replace(trained, scores=held_out).calibrated(BUDGET, SETTINGS, material.target.plan)
        rates = alert_rates(test["family"].to_pandas(), scores > calibration.alert.value)
        results[method] = {"fpr": rates["Benign"], "recall": recall_summary(rates)["macro_recall"]}
    return results


def main() -> None:
    if not (slices := harness.arguments(__doc__).slices):
        sys.exit("It needs --slices.")
    for name in DATA_SETS:
        material, test = read_pools(slices / name)
        trials = pd.concat(pd.DataFrame(trial(material, test, seed)).T for seed in SEEDS)
        print(name, trials.groupby(level=0).agg(["mean", "min", "max"]).round(4), sep="\n", flush=True)


if __name__ == "__main__":
    main()
