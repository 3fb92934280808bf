"""Fit a batch of experiments."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from dea_ids.data.pools import read_pool
from dea_ids.models.experiment import Experiment
from dea_ids.models.fitting import TrainingPools, fit, save
from dea_ids.progress import progress
from dea_ids.spreadsheet import read_csv


def fit_batch(
    experiments: list[Experiment],
    source: Path,
    target: Path,
    threads: int,
    models: Path,
    drift: Path | None = None,
) -> None:
    pools = TrainingPools(
        read_pool(source), read_pool(target), read_csv(drift, ("feature",)) if drift else None
    )
    with ThreadPoolExecutor(threads) as executor:
        fits = executor.map(lambda experiment: fit(experiment, pools), experiments)
        for experiment, fitted in zip(
            experiments, progress(fits, models.name, len(experiments)), strict=True
        ):
            save(fitted, models, experiment)
            if fitted.reason:
                print(f"{experiment.key} is marked, not fitted: {fitted.reason}.")
