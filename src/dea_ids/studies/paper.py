"""The DEA-IDS paper: its experiments, the batches that fit them, and the tables that show them."""

from dataclasses import replace

from dea_ids.config.settings import Settings
from dea_ids.models.experiment import Experiment
from dea_ids.registry import Method

DRIFT_TABLES = (1, 10, 11)


def configurations(settings: Settings) -> dict[str, Experiment]:
    """The four configurations of section 4.6."""
    baseline = Experiment(
        Method.of("balanced_xgboost", **settings.xgboost.plain(), random_state=settings.seed)
    )
    fewshot = replace(baseline, shots=settings.fewshot_rows, draw_seed=settings.seed)
    stable = Method.of("stable", threshold=settings.ks_threshold)
    return {
        "baseline": baseline,
        "stable_only": replace(baseline, selector=stable),
        "fewshot": fewshot,
        "fewshot_stable": replace(fewshot, selector=stable),
    }


def tables(settings: Settings) -> dict[int, dict[str, Experiment]]:
    """The named experiments that each table shows."""
    return dict.fromkeys((4, 5, 9, 16, 18, 19), configurations(settings))


def batches(settings: Settings) -> dict[str, list[Experiment]]:
    """The experiments that one job fits, since a job's imports cost more than a small fit."""
    main = configurations(settings)
    return {
        "all_features": [main["baseline"], main["fewshot"]],
        "stable_features": [main["stable_only"], main["fewshot_stable"]],
    }
