"""The ACAFS study's experiments, as values."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from dea_ids.config.acafs import Acafs

TREES = ("xgboost", "forest", "lightgbm")
NETWORKS = ("two_stage_cnn", "tab_transformer")
ALL, ACAFS = "all_features", "acafs"
ABLATION = ("global_mi", "stage1", ACAFS)
SELECTORS = (ALL, "mrmr", "rfecv", ACAFS)


@dataclass(frozen=True)
class Run:
    method: str
    experiment: str
    """`classifiers`, `selectors`, or the parameter that is swept."""
    selection: str
    """A column of selections.csv."""
    classifier: str
    seed: int
    rows: int | None
    """What the classes are capped to. `None` trains on the rows as they are, with no balancing."""
    value: float | None = None
    """Of the swept parameter."""


def registered_name(classifier: str) -> str:
    return f"{classifier}_trees" if classifier in ("xgboost", "lightgbm") else classifier


def swept(settings: Acafs) -> dict[str, tuple[str, float]]:
    """The name of each point of the sweeps, with its parameter and value."""
    sweeps = settings.sweeps
    values: dict[str, Sequence[float]] = {
        "alpha": sweeps.alpha,
        "permutations": sweeps.permutations,
        "seed": sweeps.seeds,
    }
    return {f"{name}={value}": (name, value) for name in values for value in values[name]}


def batches(settings: Acafs, seed: int) -> dict[str, list[Run]]:
    """The runs that one job fits."""

    def with_and_without(classifiers: tuple[str, ...]) -> list[Run]:
        return [
            Run(prefix + name, "classifiers", selection, name, seed, settings.balancing.rows)
            for name in classifiers
            for prefix, selection in (("", ALL), ("acafs_", ACAFS))
        ]

    trees = with_and_without(TREES)
    judged = Run("", "selectors", "", settings.sweeps.classifier, seed, settings.sweeps.rows)
    sweeps = [
        replace(judged, method=name, selection=name) for name in dict.fromkeys(SELECTORS[:-1] + ABLATION)
    ]
    for name, (parameter, value) in swept(settings).items():
        point = replace(judged, method=name, experiment=parameter, selection=name, value=value)
        sweeps.append(replace(point, seed=int(value)) if parameter == "seed" else point)
    return {
        "trees": [replace(trees[0], method="xgboost_unbalanced", rows=None), *trees],
        "networks": with_and_without(NETWORKS),
        "sweeps": sweeps,
    }
