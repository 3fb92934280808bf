"""The DEA-IDS paper: its experiments, the tables that show them, and the batches that fit them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal

from dea_ids.config.settings import Settings
from dea_ids.models.experiment import Alignment, Calibration, Experiment
from dea_ids.registry import Method

DRIFT_TABLES = (1, 10, 11)
RANK_BY_BASELINE = ("xgboost_importance", "shap_importance")
"""The selectors that are given the fitted baseline."""

TestRows = Literal["target_test", "second_target", "source"]
"""A pool. Of `source`, only the rows that the experiment holds out."""


@dataclass(frozen=True)
class Row:
    labels: dict[str, Any]
    experiment: Experiment
    tested_on: TestRows = "target_test"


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


def baselines(settings: Settings) -> dict[str, Experiment]:
    """The other models that the paper compares with (sections 4.5, 5.14 and 5.18 to 5.20)."""
    main, paper, seed = configurations(settings), settings.paper, settings.seed
    mlp = Method.of(
        "perceptron", hidden_layer_sizes=(64, 32), max_iter=200, early_stopping=True, random_state=seed
    )
    forest = Method.of(
        "forest",
        n_estimators=200,
        max_depth=10,
        max_rows=settings.pool_rows * 2,
        reweighting=1.0,
        random_state=seed,
    )
    coral = Alignment(Method.of("coral", regularisation=paper.coral_regularisation))
    classwise = Alignment(Method.of("classwise_wasserstein"), settings.fewshot_rows)
    logistic = Experiment(Method.of("logistic", max_iter=paper.logistic_iterations), draw_seed=seed)
    target_only = replace(main["fewshot"], source_share=0.0)
    return {
        "mlp": Experiment(mlp, draw_seed=seed, source_share=1 - paper.held_out_share),
        "target_only": target_only,
        "coral": replace(main["baseline"], alignment=coral),
        "forest": replace(main["baseline"], model=forest),
        "stable_forest": replace(main["fewshot_stable"], model=forest),
        "logistic": logistic,
        "cwd_logistic": replace(logistic, alignment=classwise),
        "cwd_logistic_fewshot": replace(logistic, alignment=classwise, shots=settings.fewshot_rows),
        "nearest_mean": replace(target_only, model=Method.of("nearest_mean")),
    }


def controls(settings: Settings) -> dict[str, Experiment]:
    """Few-shot training on other features, as many as are stable (sections 5.11 and 5.17)."""
    seed, fewshot = settings.seed, configurations(settings)["fewshot"]
    selectors = {
        "random": Method.of("random_features", random_state=seed),
        "mutual_information": Method.of("mutual_information", random_state=seed),
        "xgboost_importance": Method.of("xgboost_importance"),
        "ks_wasserstein": Method.of("ks_wasserstein"),
        "wasserstein": Method.of("wasserstein"),
        "anova": Method.of("anova"),
        "rfe": Method.of("rfe", max_iter=settings.paper.logistic_iterations),
        "pca": Method.of("pca"),
        "shap": Method.of("shap_importance", rows=settings.paper.shap_rows, random_state=seed),
    }
    return {
        name: replace(fewshot, selector=selector, matched_threshold=settings.ks_threshold)
        for name, selector in selectors.items()
    }


def further_pool_seeds(settings: Settings) -> list[int]:
    return [seed for seed in dict.fromkeys(settings.paper.pool_seeds) if seed != settings.seed]


def tables(settings: Settings) -> dict[int, list[Row]]:
    """The rows of each table that is a query over metrics."""
    main = configurations(settings)
    named = main | baselines(settings) | controls(settings) | {"stable": main["fewshot_stable"]}

    def rows(*names: str, label: str = "setup") -> list[Row]:
        return [Row({label: name}, named[name]) for name in names]

    mlp = [
        Row({"setup": "mlp_in_domain"}, named["mlp"], "source"),
        Row({"setup": "mlp_cross_domain"}, named["mlp"]),
    ]
    return {
        **dict.fromkeys((4, 5, 9, 16, 18, 19), rows(*main)),
        6: mlp,
        12: mlp[1:] + rows(*main),
        13: mlp + rows("fewshot_stable"),
        14: rows("stable", "random", "mutual_information", "xgboost_importance", label="selector"),
        15: [replace(row, tested_on="second_target") for row in rows(*main)],
        17: rows("target_only", "coral", "fewshot", "fewshot_stable"),
        20: rows("stable", "ks_wasserstein", "wasserstein", "anova", "rfe", "pca", "shap", label="selector"),
        21: [
            Row({"setup": "baseline", "classifier": "random_forest"}, named["forest"]),
            Row({"setup": "fewshot_stable", "classifier": "random_forest"}, named["stable_forest"]),
            Row({"setup": "baseline", "classifier": "xgboost"}, main["baseline"]),
            Row({"setup": "fewshot_stable", "classifier": "xgboost"}, main["fewshot_stable"]),
        ],
        22: rows("logistic", "cwd_logistic", "cwd_logistic_fewshot", "fewshot_stable"),
        23: rows("nearest_mean", "target_only", "fewshot_stable"),
        **_sweeps(settings),
    }


def _sweeps(settings: Settings) -> dict[int, list[Row]]:
    """A point at the main settings is the main experiment itself."""
    main, paper = configurations(settings), settings.paper
    whole = main["fewshot_stable"]
    return {
        2: [
            Row({"ks_threshold": each}, replace(whole, selector=Method.of("stable", threshold=each)))
            for each in paper.ks_thresholds
        ],
        3: [
            Row(
                {"setup": setup, "shots": shots, "seed": seed},
                replace(main[setup], shots=shots, draw_seed=seed),
            )
            for setup in ("fewshot", "fewshot_stable")
            for shots in dict.fromkeys(paper.fewshot_sizes)
            for seed in dict.fromkeys([settings.seed, *paper.fewshot_seeds])
        ],
        25: [
            *(
                Row(
                    {"calibration": "sample", "calibration_rows": rows},
                    replace(whole, calibration=Calibration(rows)),
                )
                for rows in paper.calibration_rows
            ),
            Row({"calibration": "all"}, whole),
        ],
        26: [
            Row(
                {"contamination": share},
                replace(whole, calibration=Calibration(contamination=share) if share else None),
            )
            for share in paper.contamination
        ],
        27: [
            Row({"row": "draw", "pool_seed": settings.seed}, whole),
            *(
                Row({"row": "draw", "pool_seed": seed}, replace(whole, pool_seed=seed, draw_seed=seed))
                for seed in further_pool_seeds(settings)
            ),
        ],
    }


def batches(settings: Settings) -> dict[str, list[Experiment]]:
    """The experiments that one job fits, since a job's imports cost more than a small fit.

    Each is in the first batch that asks for it. No batch mixes those that depend on `ks_threshold` with
    those that do not.
    """
    main, other, shown = configurations(settings), baselines(settings), tables(settings)

    def of_table(number: int) -> list[Experiment]:
        return [row.experiment for row in shown[number]]

    asked: dict[str, Iterable[Experiment]] = {
        "all_features": [main["baseline"], main["fewshot"]],
        "stable_features": [main["stable_only"], main["fewshot_stable"]],
        "fewshot_sizes": [each for each in of_table(3) if not each.selector],
        "stable_fewshot_sizes": of_table(3),
        "ks_thresholds": of_table(2),
        "calibration_rows": of_table(25),
        "contamination": of_table(26),
        "resampled_pools": of_table(27),
        "conventional_selectors": of_table(14),
        "further_selectors": of_table(20),
        **{name: [other[name]] for name in ("mlp", "target_only", "forest", "stable_forest")},
        "coral": of_table(17),
        "logistic": of_table(22),
        "nearest_mean": of_table(23),
    }
    batch_of: dict[Experiment, str] = {}
    for batch, experiments in asked.items():
        for experiment in experiments:
            batch_of.setdefault(experiment, batch)
    return {
        batch: [each for each in batch_of if batch_of[each] == batch]
        for batch in dict.fromkeys(batch_of.values())
    }
