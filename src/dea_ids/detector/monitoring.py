"""Whether new, unlabelled traffic is still like a detector's benign reference.

Traffic comes in bursts, so the textbook limit of the KS test is passed all the time. A feature's limit comes
from the reference instead: from how far its own stretches lie from the rest of it.
"""

from dataclasses import asdict, dataclass
from functools import cache
from typing import Any

import numpy as np

from dea_ids.data.columns import ROW, START_TIME
from dea_ids.detector.detector import REFERENCE_BLOCK, Detector
from dea_ids.detector.features import encode
from dea_ids.detector.incidents import iso_time
from dea_ids.detector.new_traffic import PATH, NewTraffic
from dea_ids.detector.periods import Length, Period, few_periods, periods_of
from dea_ids.detector.reasons import meaning
from dea_ids.evaluation.metrics import wilson_interval
from dea_ids.features.drift import distances

PERIOD_PACKETS, PERIOD_WINDOWS = 10_000, (100, 1000)
LEAST_MARGIN, NOISE = 0.1, 1.5
"""A feature must pass the reference's own largest KS by 0.1, and by 1.5 / √windows."""
STRETCHES = 50
RATE_TOLERANCE, RATE_CONFIDENCE, LEAST_BURSTINESS = 1.5, 0.999, 2
DRIFTED_SHARE = 0.2


@dataclass(frozen=True)
class Shift:
    feature: str
    meaning: str
    ks: float
    ks_limit: float
    wasserstein: float
    reference_mean: float
    mean: float


@dataclass(frozen=True)
class PeriodVerdict:
    file: str
    first_row: int
    start_time: str | None
    windows: int
    alerts: int
    over_budget: bool
    largest_ks: float
    moved: list[Shift]
    """The features past their limit, the furthest first."""

    @property
    def drifted(self) -> bool:
        return self.over_budget or bool(self.moved)


@dataclass(frozen=True)
class Monitoring:
    periods: list[PeriodVerdict]
    budget: float
    over_budget: bool
    """Of the whole input."""
    notes: list[str]

    @property
    def windows(self) -> int:
        return sum(period.windows for period in self.periods)

    @property
    def alert_rate(self) -> float:
        return sum(period.alerts for period in self.periods) / self.windows

    @property
    def drifted(self) -> bool:
        """One odd period among others is a burst. A drift lasts, comes back, or is raising alerts now."""
        flags = [period.drifted for period in self.periods]
        is_under_way = self.periods[-1].over_budget or all(flags[-2:])
        return self.over_budget or is_under_way or sum(flags) >= max(2, DRIFTED_SHARE * len(flags))

    @property
    def moved(self) -> list[tuple[Shift, int]]:
        """Each moved feature at its furthest, with the number of periods in which it moved."""
        by_name: dict[str, list[Shift]] = {}
        for shift in (shift for period in self.periods for shift in period.moved):
            by_name.setdefault(shift.feature, []).append(shift)
        found = [(max(shifts, key=lambda each: each.ks), len(shifts)) for shifts in by_name.values()]
        return sorted(found, key=lambda each: (-each[1], -each[0].ks))

    @property
    def advice(self) -> str:
        if not self.drifted and self.alert_rate > self.budget:
            return "That is above the budget, but a burst can explain it. Recalibrate if it lasts."
        if not self.drifted:
            return "There is no need to recalibrate."
        if self.over_budget or any(period.over_budget for period in self.periods):
            return (
                "An attack looks the same, so go through the alerts first (dea-ids score --incidents). "
                "If they are false, recalibrate on benign traffic that includes the new kind."
            )
        return (
            "The alerts are within the budget, but the budget was certified on other traffic. "
            "If this traffic is benign, recalibrate on it."
        )

    def plain(self) -> dict[str, Any]:
        return {
            "drifted": self.drifted,
            "advice": self.advice,
            "windows": self.windows,
            "alert_rate": self.alert_rate,
            "fpr_budget": self.budget,
            "over_budget": self.over_budget,
            "moved": [asdict(shift) | {"periods": count} for shift, count in self.moved],
            "periods": [asdict(period) | {"drifted": period.drifted} for period in self.periods],
        }


def monitor_traffic(detector: Detector, traffic: NewTraffic, period: str | int | None = None) -> Monitoring:
    """`period` is a number of windows, or a time such as `1h`. By default it suits the input's length."""
    usual = int(np.clip(PERIOD_PACKETS // (detector.plan.packets or 1), *PERIOD_WINDOWS))
    length = Length(usual) if period is None else Length.parse(period)
    scored = (
        (
            windows.select([PATH, ROW, *traffic.context]),
            matrix,
            detector.model.scores(matrix) > detector.threshold,
        )
        for windows in traffic.windows()
        for matrix in [encode(detector.features, windows)]
    )
    periods, reference = periods_of(scored, length), _Reference(detector)
    verdicts = [reference.judge(each) for each in (few_periods(periods) if period is None else periods)]
    windows, alerts = sum(each.windows for each in verdicts), sum(each.alerts for each in verdicts)
    few = [f"Only {windows:,} windows: a small change would not show."] * (windows < PERIOD_WINDOWS[0])
    return Monitoring(
        verdicts, detector.fpr_budget, reference.over_budget(alerts, windows), traffic.notes() + few
    )


class _Reference:
    def __init__(self, detector: Detector) -> None:
        self._detector, self._matrix = detector, encode(detector.features, detector.reference)
        self._own_ks = cache(self._usual_ks)

    def judge(self, period: Period) -> PeriodVerdict:
        # In powers of two, so that periods of about one length share the work.
        stretch = min(1 << (period.windows.bit_length() - 1), max(1, self._matrix.shape[1] // 4))
        limits = self._own_ks(stretch) + max(LEAST_MARGIN, NOISE / np.sqrt(period.windows))
        shifts = [
            Shift(
                feature.name, meaning(feature), ks, float(limit), moved, float(old.mean()), float(new.mean())
            )
            for feature, old, new, limit in zip(
                self._detector.features, self._matrix, period.sample, limits, strict=True
            )
            for ks, moved in [distances(old, new)]
        ]
        began = period.begins.get(START_TIME)
        return PeriodVerdict(
            period.begins[PATH],
            period.begins[ROW],
            None if began is None else iso_time(began),
            period.windows,
            period.alerts,
            self.over_budget(period.alerts, period.windows),
            max(shift.ks for shift in shifts),
            sorted((shift for shift in shifts if shift.ks > shift.ks_limit), key=lambda shift: -shift.ks),
        )

    def over_budget(self, alerts: int, windows: int) -> bool:
        threshold = self._detector.calibration.alert
        burstiness = max(LEAST_BURSTINESS, threshold.burstiness)
        least_rate, _ = wilson_interval(alerts / burstiness, windows / burstiness, RATE_CONFIDENCE)
        # A threshold from few windows promises only the rate that it could certify.
        return bool(least_rate > RATE_TOLERANCE * max(threshold.budget, threshold.certified_rate))

    def _usual_ks(self, stretch: int) -> np.ndarray:
        largest = self._ks_of_stretches(stretch).max(axis=0)
        if self._detector.calibration.alert.windows <= self._matrix.shape[1]:
            return largest
        # The reference is runs from all over the traffic, so its long stretches are better mixed than a
        # period is. A period's KS is at most the mean of its runs'.
        return np.maximum(largest, self._ks_of_stretches(REFERENCE_BLOCK).mean(axis=0))

    def _ks_of_stretches(self, stretch: int) -> np.ndarray:
        """A row for each stretch of the reference, against the rest of it."""
        count = self._matrix.shape[1]
        if count <= stretch:
            return np.zeros((1, len(self._matrix)))
        starts = np.linspace(0, count - stretch, min(STRETCHES, 2 * count // stretch)).astype(int)
        insides = [slice(start, start + stretch) for start in starts]
        return np.array(
            [[distances(row[at], np.delete(row, at))[0] for row in self._matrix] for at in insides]
        )
