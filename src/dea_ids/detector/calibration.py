"""Thresholds that hold a false-alarm budget, from benign windows that the model has not seen."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import numpy as np
import pyarrow as pa
lazy from scipy.special import betaincinv

from dea_ids.detector.streams import Trail

MARGIN = 5e-4
"""Keeps windows that tie with the threshold below it, whatever the rounding."""
BURST_CONFIDENCE, SUSTAINED_CONFIDENCE = 0.8, 0.9
"""For the bound that allows for bursts. Held-out scores overstate a burst, which the final model has seen."""
BLOCKS_A_BURST, LEAST_BURSTS = 5, 10
FORWARD_STEPS = 4


@dataclass(frozen=True)
class Threshold:
    value: float
    """A window alerts if its score is above this."""
    budget: float
    confidence: float
    windows: int
    """Benign windows that it was set on."""
    rate: float
    """The share of those that alert."""
    burstiness: float
    """How many windows are worth one independent window."""
    certified_rate: float
    """The upper confidence bound of the false-alarm rate, on traffic like those windows."""
    rate_with_bursts: float
    """The same bound, if only one window in `burstiness` counts as independent."""
    windows_needed: int
    """The fewest benign windows that can certify the budget."""

    @property
    def certified(self) -> bool:
        return self.certified_rate <= self.budget


@dataclass(frozen=True)
class Calibration:
    alert: Threshold
    sustained: Threshold
    forward_rate: float | None
    """The false-alarm rate on later benign windows, with the threshold set on earlier ones."""
    block_windows: int
    of_windows: bool
    """Rows that are not one stream of equal windows may be shuffled, or mix many hosts' flows."""
    recalibrated_on: str | None = None

    def flags(self, scores: np.ndarray, levels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """`alert` and `sustained`. A flow does not become suspect through its neighbours alone."""
        alert = scores > self.alert.value
        return alert, (levels > self.sustained.value) & (alert | self.of_windows)


def calibrate_windows(
    benign: pa.Table,
    scores: np.ndarray,
    budget: float,
    confidence: float,
    block: int,
    knows_attacks: bool,
    of_windows: bool,
) -> Calibration:
    """From benign windows in their order."""
    # A model of benign traffic alone flags every new kind of it, so its bursts get the full confidence.
    of_alert, of_sustained = (BURST_CONFIDENCE, SUSTAINED_CONFIDENCE) if knows_attacks else (confidence,) * 2
    threshold = partial(calibrate, budget=budget, confidence=confidence, block=block, with_bursts=of_alert)
    return Calibration(
        threshold(scores),
        threshold(Trail().levels(benign, scores), with_bursts=of_sustained),
        forward_rate(scores, threshold) if len(scores) >= FORWARD_STEPS * block else None,
        block,
        of_windows,
    )


def calibrate(
    scores: np.ndarray, budget: float, confidence: float, block: int, with_bursts: float = BURST_CONFIDENCE
) -> Threshold:
    """The lowest threshold that holds the budget, or else the strictest: the highest score.

    Its Clopper-Pearson bound must be within the budget. So must, at a lower confidence, the same bound with
    the counts divided by the design effect of the bursts (as Korn and Graubard do for surveys).
    """
    count, falling = len(scores), np.sort(scores)[::-1]
    at_budget = falling[min(count - 1, math.ceil(budget * count))]
    burst = max(1, min(BLOCKS_A_BURST * block, count // LEAST_BURSTS))
    burstiness = design_effect(scores > at_budget + MARGIN, burst)
    allowed = np.arange(min(count, int(budget * count) + 1))

    def bounds(effect: float, level: float) -> np.ndarray:
        return betaincinv(allowed / effect + 1, (count - allowed) / effect, level)

    holds = np.maximum(bounds(1, confidence), bounds(burstiness, min(confidence, with_bursts))) <= budget
    most = max(0, int(holds.sum()) - 1)
    value = float(falling[most]) + MARGIN
    return Threshold(
        value=value,
        budget=budget,
        confidence=confidence,
        windows=count,
        rate=float(np.mean(scores > value)),
        certified_rate=float(bounds(1, confidence)[most]),
        burstiness=burstiness,
        rate_with_bursts=float(bounds(burstiness, confidence)[most]),
        windows_needed=math.ceil(math.log1p(-confidence) / math.log1p(-budget)),
    )


def design_effect(alerts: np.ndarray, block: int) -> float:
    """The variance of the alert rate between blocks, over what independent windows would give; at least 1."""
    if not alerts.any() or alerts.all():
        return 1.0
    residuals = np.add.reduceat(alerts - alerts.mean(), np.arange(0, len(alerts), block))
    return max(1.0, float((residuals**2).sum() / (len(alerts) * alerts.var())))


def forward_rate(scores: np.ndarray, threshold: Callable[[np.ndarray], Threshold]) -> float:
    """The false-alarm rate on each later part of the windows, with the threshold set on all before it."""
    ends = np.linspace(0, len(scores), FORWARD_STEPS + 1).astype(int)[1:]
    alerts = [scores[start:end] > threshold(scores[:start]).value for start, end in pairwise(ends)]
    return float(np.concatenate(alerts).mean())
