"""A new detector from an old one and fresh benign traffic."""

from collections.abc import Iterator

import pyarrow as pa

from dea_ids.data.columns import BENIGN, FAMILY, LABEL
from dea_ids.data.ordered_pool import ordered_sample
from dea_ids.detector.card import describe_forward, describe_threshold, percent
from dea_ids.detector.detector import Detector
from dea_ids.detector.new_traffic import NewTraffic
from dea_ids.seeds import random_stream

MOST_WINDOWS = 300_000
"""Enough to certify a budget of 0.0001."""
FAR_OVER = 0.05


def recalibrate_on(
    detector: Detector, traffic: NewTraffic, fpr_budget: float | None = None
) -> tuple[Detector, list[str]]:
    """Also returns what the user should be told."""

    def trusted() -> Iterator[pa.Table]:
        for windows in traffic.windows():
            benign = pa.repeat(BENIGN, len(windows))
            yield windows.append_column(LABEL, benign).append_column(FAMILY, benign)

    windows, _ = ordered_sample(
        trusted(), MOST_WINDOWS, 0, random_stream(detector.provenance.seed, "recalibrate")
    )
    assert windows is not None
    renewed = detector.recalibrated(windows, fpr_budget, traffic.name)
    before = float((detector.scores(windows) > detector.threshold).mean())
    warning = (
        "Warning: so much of it was flagged that it may hold an attack, which the new detector will take for "
        "normal. If the network has really changed this much, a new fit will catch more than a new threshold."
    )
    return renewed, [
        f"The old threshold, {detector.threshold:.2f}, flags {percent(before)} of this traffic. "
        f"The new one is {renewed.threshold:.2f}.",
        *[warning] * (before > max(FAR_OVER, 2 * detector.fpr_budget)),
        describe_threshold(renewed.calibration.alert),
        describe_forward(renewed.calibration),
        *traffic.notes(),
    ]
