"""From the pools to Table 3, beside a plain loop. `--seeds N` times 14 N of its 140 fits on both sides."""

import argparse
import sys
import tempfile
from pathlib import Path

import pandas as pd
from harness import arguments, compare, time_command

from dea_ids.config.settings import Settings

SEEDS = [Settings().seed, *Settings().paper.fewshot_seeds]
PREPARED = ["results/drift/drift.csv", "results/pools/target_test.parquet"]


def measure(size: str, source: Path, target: Path, seeds: list[int]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        run = [sys.executable, "-m", "dea_ids", "run", "--source", source, "--target", target]
        run += ["--workdir", folder, "--config", f"paper.fewshot_seeds={seeds[1:]}"]
        results, plain_runs = Path(folder, "results"), Path(folder, "plain.csv")
        time_command([*run, *PREPARED])
        ours = time_command([*run, "results/tables/table3.csv"])
        script = Path(__file__).with_name("plain_table3.py")
        plain = time_command([sys.executable, script, results, plain_runs, *map(str, seeds)])
        runs = {"ours": pd.read_csv(results / "sweeps/fewshot.csv"), "plain": pd.read_csv(plain_runs)}
    compare(f"`table3.csv`, {len(runs['ours'])} fits, {size}", ours, "plain XGBoost loop", plain)
    means = pd.concat({side: each.groupby("setup")[["f1", "fpr"]].mean() for side, each in runs.items()})
    print(f"Means over the fits (the sides draw other rows):\n{means.round(4)}", file=sys.stderr)


if __name__ == "__main__":
    own = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    own.add_argument("--seeds", type=int, default=len(SEEDS), choices=range(1, len(SEEDS) + 1))
    subset, sys.argv[1:] = own.parse_known_args()
    folders, seeds = arguments(__doc__), SEEDS[: subset.seeds]
    if folders.large:
        measure("official size", folders.large / "source", folders.large / "target", seeds)
    elif folders.slices:
        measure("real slices", folders.slices / "ciciot2023", folders.slices / "ciciomt2024", seeds)
