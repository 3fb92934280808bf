"""Columns that two data sets processed differently: 0 or 1 on one side, fractions on the other."""

from collections.abc import Mapping
from typing import Literal

import numpy as np

from dea_ids.features.shortcuts.checks import Check, Finding
from dea_ids.features.shortcuts.sample import LEAST_ROWS, Sample, present

PROCESSING = "0/1 against fractions"
Form = Literal["flag", "share", "other"]


def forms(sample: Sample) -> dict[str, Form]:
    return {name: _form(present(values)) for name, values in sample.numbers.items()}


def _form(values: np.ndarray) -> Form:
    """A column that is nearly always 0 could be either, so it is neither."""
    if not len(values) or values.min() < 0 or values.max() > 1 or (values > 0).sum() < LEAST_ROWS / 4:
        return "other"
    between = ((values > 0) & (values < 1)).sum() / (values > 0).sum()
    return "share" if between >= 0.1 else "flag" if between == 0 else "other"


def check_processing(pairs: Mapping[str, tuple[Form, Form]]) -> Check:
    """`pairs` gives each common column's form in the source and in the target."""
    if not pairs:
        return Check(PROCESSING, not_checked="the source and the target have no column of numbers in common")
    words = {"flag": "only 0 and 1", "share": "fractions"}
    findings = [
        Finding(
            name,
            "binary_vs_fraction",
            f"The source holds {words[source]}, the target {words[target]}. Its drift is partly processing.",
            drop=False,
        )
        for name, (source, target) in pairs.items()
        if {source, target} == words.keys()
    ]
    return Check(PROCESSING, findings)
