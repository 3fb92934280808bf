"""What the X-FuseRLSTM paper fits, and on which classes."""

from typing import Any

PROPOSED, DNN, WITHOUT_SKIPS, WITHOUT_PCA = "x_fuse_rlstm", "x_fuse_dnn", "x_fuse_lstm", "x_fuse_rlstm_no_pca"
VARIANTS: dict[str, dict[str, Any]] = {
    PROPOSED: {"head": "rlstm"},
    DNN: {"head": "dnn"},
    WITHOUT_SKIPS: {"head": "lstm"},
    WITHOUT_PCA: {"head": "rlstm", "components": None},
}
TABLE_4 = (DNN, PROPOSED)
TABLE_5 = {WITHOUT_PCA: "without_pca", WITHOUT_SKIPS: "without_skips", PROPOSED: PROPOSED}
BASELINE = "xgboost"
FEATURES, COMPONENTS = "features", "components"
"""The two spaces in which a prediction is explained."""

_MEDICAL = {"category": "CICIoMT2024 (6 classes)", "label": "CICIoMT2024 (19 classes)"}
TASKS = {
    "ton-iot": {"family": "TON_IoT"},
    "nsl-kdd": {"family": "NSL-KDD"},
    "ciciomt2024": _MEDICAL,
    "ciciomt2024-revised": _MEDICAL,
}
"""The paper's groupings of each data set, with their names in its tables."""


def groupings_of(description_name: str, chosen: list[str]) -> list[str]:
    return list(dict.fromkeys(chosen or TASKS.get(description_name, ["family"])))
