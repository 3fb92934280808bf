"""What 100 labels buy when `dea-ids suggest` chooses them, and when chance does. It measures no time.

The candidates are training windows of the CICIoMT2024 slice, drawn at the mix of the official training files.
The slice has no TCP_IP floods, so its MQTT floods stand in for all of them, drawn with replacement.
"""

import tempfile
from contextlib import redirect_stdout
from dataclasses import replace
from io import StringIO
from pathlib import Path

import harness
import numpy as np
import pandas as pd
import pyarrow as pa

from dea_ids.config.detector import Detector as Settings
from dea_ids.data.reference import DataReference
from dea_ids.data.window_pool import WindowPool
from dea_ids.detector.export import Material, build_detector
from dea_ids.detector.suggestion import suggest
from dea_ids.evaluation.metrics import alert_rates, recall_summary
from dea_ids.jobs.window_pools import PoolSettings, draw_test, draw_train
from dea_ids.seeds import random_stream

# 100-packet windows in the official training files: a tenth of the rows of the classes with 10-packet rows.
OFFICIAL = {
    "Benign": 19_273,
    "ARP_Spoofing": 1605,
    "MQTT-Malformed_Data": 513,
    "Recon": 10_373,
    "floods": 6_843_196,
}
QUIET = ["ARP_Spoofing", "MQTT-Malformed_Data", "Recon"]
CANDIDATES, PICKS, REPEATS, BUDGET = 100_000, 100, 5, 0.01


def read_slice(slices: Path) -> tuple[Material, pa.Table]:
    settings = PoolSettings(window_packets=None, benign_windows=60_000, class_windows=20_000, seed=0)
    train, test = (
        DataReference(location=str(slices / "ciciomt2024"), side=side) for side in ("train", "test")
    )
    with tempfile.TemporaryDirectory() as folder, redirect_stdout(StringIO()):
        pools = [Path(folder, f"{number}.parquet") for number in range(4)]
        draw_train(train, settings, pools[0], pools[1])
        draw_test(test, pools[1], settings, pools[2], pools[3])
        return Material.read(pools[0], pools[1], None), WindowPool.read(pools[3]).rows


def official_mix(kinds: np.ndarray, free: np.ndarray, size: int, random: np.random.Generator) -> np.ndarray:
    counts = random.multivariate_hypergeometric(list(OFFICIAL.values()), size)
    drawn = [
        random.choice(np.flatnonzero(free & (kinds == kind)), count, replace=kind == "floods")
        for kind, count in zip(OFFICIAL, counts, strict=True)
    ]
    return random.permutation(np.concatenate(drawn))


def trial(material: Material, test: pa.Table, labels: int, seed: int) -> list[dict]:
    rows, random = material.target.rows, random_stream(seed, "suggestions")
    family = rows["family"].to_numpy()
    kinds = np.where(np.isin(family, list(OFFICIAL)), family, "floods")
    # One benign block in four is kept back for the candidates.
    given = (kinds == "Benign") & (np.arange(len(rows)) // 20 % 4 != seed % 4)
    given[official_mix(kinds, ~given, labels, random)] = True
    candidates = official_mix(kinds, ~given, CANDIDATES, random)

    def fit(added: np.ndarray):  # noqa: ANN202
        pool = replace(material.target, rows=rows.take(np.union1d(np.flatnonzero(given), added)))
        return build_detector(replace(material, target=pool), Settings(), BUDGET, seed)

    offered = rows.take(candidates).append_column("place", pa.array(candidates))
    suggested = suggest(fit(candidates[:0]), [offered], PICKS)["place"].to_numpy()
    results = []
    for choice, added in (("random", candidates[:PICKS]), ("suggest", suggested)):
        rates = alert_rates(test["family"].to_pandas(), fit(added).score(test).alert)
        found = {name: np.sum(family[added] == name) for name in QUIET}
        results.append(
            {
                "labels before": labels,
                "choice": choice,
                **found,
                "fpr": rates["Benign"],
                **recall_summary(rates),
            }
        )
    return results


def main() -> None:
    if not (slices := harness.arguments(__doc__).slices):
        print("suggestions: skipped, since it needs --slices.")
        return
    material, test = read_slice(slices)
    rows = [
        row for labels in (0, 1000) for seed in range(REPEATS) for row in trial(material, test, labels, seed)
    ]
    print(pd.DataFrame(rows).groupby(["labels before", "choice"]).mean().round(4).to_string())


if __name__ == "__main__":
    main()
