"""The X-FuseRLSTM paper's Tables 4 and 5, measured, beside its own figures."""

import pandas as pd

from dea_ids.report.published import published
from dea_ids.studies import xfuse

PAPER = "x-fuse-rlstm"
TASK = ["dataset", "protocol", "grouping", "n_classes"]
PUBLISHED = "published_"
ACCURACY = ["accuracy", "accuracy_low", "accuracy_high", "distinct_accuracy"]


def table4(scores: pd.DataFrame) -> pd.DataFrame:
    """`scores` is the summaries with `training_minutes`, and with `data`: the paper's name for the task."""
    weighted = {f"weighted_{name}": name for name in ("recall", "precision", "f1")}
    rows = scores[scores["method"].isin([*xfuse.TABLE_4, xfuse.BASELINE])].rename(columns=weighted)
    measured = [*ACCURACY, *weighted.values(), "macro_f1", "fpr", "loss"]
    training = ["training_minutes", "extractor_epochs", "head_epochs"]
    return _beside(rows[[*TASK, "data", "method", *measured, *training]], 4, ["data", "method"])


def table5(scores: pd.DataFrame) -> pd.DataFrame:
    names = xfuse.TABLE_5 | {xfuse.BASELINE: xfuse.BASELINE}
    accuracy = scores.pivot_table("accuracy", [*TASK, "data"], "method", sort=False)
    return _beside(accuracy[list(names)].rename(columns=names).reset_index(), 5, ["data"])


def _beside(measured: pd.DataFrame, number: int, keys: list[str]) -> pd.DataFrame:
    figures = published(PAPER).tables[number].frame().set_index(keys).add_prefix(PUBLISHED)
    return measured.join(figures, on=keys).drop(columns="data").convert_dtypes()
