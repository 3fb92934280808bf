"""Fit a batch of experiments."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from dea_ids.data.pools import read_pool
from dea_ids.models.experiment import Experiment
from dea_ids.models.fitting import Fitted, TrainingPools, fit, load, save
from dea_ids.progress import progress
from dea_ids.spreadsheet import read_csv


def fit_batch(
    experiments: list[Experiment],
    source: Path,
    target: Path,
    threads: int,
    models: Path,
    drift: Path | None = None,
    baseline: Experiment | None = None,
    baseline_models: Path | None = None,
    redrawn: list[Path] | None = None,
) -> None:
    """`redrawn` holds the pools of each `pool_seed`, in a folder of that name."""
    main = TrainingPools(
        read_pool(source),
        read_pool(target),
        read_csv(drift, ("feature",)) if drift else None,
        load(baseline_models, baseline).pipeline if baseline and baseline_models else None,
    )
    folders = {int(path.parent.name): path.parent for path in redrawn or []}

    def fit_one(experiment: Experiment) -> Fitted:
        if experiment.pool_seed is None:
            return fit(experiment, main)
        folder = folders[experiment.pool_seed]
        return fit(
            experiment, TrainingPools(read_pool(folder / source.name), read_pool(folder / target.name))
        )

    with ThreadPoolExecutor(threads) as executor:
        fits = progress(executor.map(fit_one, experiments), models.name, len(experiments), "fit")
        for experiment, fitted in zip(experiments, fits, strict=True):
            save(fitted, models, experiment)
            if fitted.reason:
                print(f"{experiment.key} is marked, not fitted: {fitted.reason}.")
