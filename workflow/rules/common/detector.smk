# The pools, settings and models of the rules in detector.smk.

from dea_ids.features.selectors import SELECTORS
from dea_ids.models.classifiers import CLASSIFIERS
from dea_ids.studies import comparison_plan, paper

WINDOW_POOL_KEYS = {"window_packets", "benign_windows", "class_windows"}
COMPARISON_KEYS = {"trusted_benign", "compared_budgets", "label_counts", "repeats"}
WINDOW_POOL_SETTINGS = settings.detector.model_dump(include=WINDOW_POOL_KEYS) | {"seed": settings.seed}
DETECTOR_SETTINGS = settings.detector.model_dump(exclude=COMPARISON_KEYS)
DETECTOR_SOURCE = "results/pools/equal/source.parquet" if inputs.has("source") else []

COMPARISON_SOURCE = "results/pools/source.parquet" if inputs.has("source") else []
COMPARISON_BUDGETS = list(dict.fromkeys([settings.fpr_budget, *settings.detector.compared_budgets]))
COMPARISON_EXPERIMENTS = paper.configurations(settings) | {
    "target_only": paper.baselines(settings)["target_only"]
}
COMPARISON_MODULES = [CLASSIFIERS.module_of("balanced_xgboost"), SELECTORS.module_of("stable")]
COMPARISON_MODELS = expand("results/models/comparison/{part}.pickle", part=comparison_plan.PARTS)


def window_pools(side):
    return {windows: f"results/pools/{windows}/target_{side}.parquet" for windows in ("published", "equal")}
