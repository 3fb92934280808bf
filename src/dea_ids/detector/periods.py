"""Cut a stream of scored windows into periods, in memory that does not grow with it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import pyarrow as pa

from dea_ids.data.columns import END_TIME
from dea_ids.errors import InputError

SAMPLE_WINDOWS = 2000
LEAST_WINDOWS = 20
MOST_PERIODS = 48
SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86_400}

Scored = tuple[pa.Table, np.ndarray, np.ndarray]
"""Where and when windows are from, their features as the detector reads them, and their alerts."""


@dataclass(frozen=True)
class Length:
    windows: int | None = None
    seconds: float | None = None

    @classmethod
    def parse(cls, text: str | int) -> Length:
        match = re.fullmatch(r"([1-9]\d{0,11})([smhd]?)", str(text).strip())
        if not match or (not match[2] and int(match[1]) < LEAST_WINDOWS):
            raise InputError(
                f"'{text}' is no period. Give {LEAST_WINDOWS} or more windows, or a time such as 15m or 1h."
            )
        return cls(seconds=int(match[1]) * SECONDS[match[2]]) if match[2] else cls(windows=int(match[1]))


@dataclass(frozen=True)
class Period:
    begins: dict[str, Any]
    """The file, the row and any time of its first window."""
    windows: int
    alerts: int
    sample: np.ndarray
    """A row for each feature, and a column for each window that drew one of the lowest `keys`."""
    keys: np.ndarray

    def __add__(self, later: Period) -> Period:
        keys = np.concatenate([self.keys, later.keys])
        kept = np.argsort(keys)[:SAMPLE_WINDOWS]
        sample = np.concatenate([self.sample, later.sample], axis=1)[:, kept]
        return Period(
            self.begins, self.windows + later.windows, self.alerts + later.alerts, sample, keys[kept]
        )


def periods_of(batches: Iterable[Scored], length: Length) -> Iterator[Period]:
    """A period that is too short to judge joins its neighbour."""
    least = max(LEAST_WINDOWS, (length.windows or 0) // 2)
    done: Period | None = None
    growing: Period | None = None
    current = None
    for number, part in _parts(batches, length):
        if growing and number != current and growing.windows >= least:
            yield from [done] if done else []
            done, growing = growing, None
        growing, current = growing + part if growing else part, number
    if done and growing and growing.windows < least:
        done, growing = done + growing, None
    yield from filter(None, (done, growing))


def few_periods(periods: Iterable[Period]) -> list[Period]:
    """Periods double in length as often as a long input needs."""
    held: list[Period] = []
    span = filled = 1
    for period in periods:
        if filled < span:
            held[-1], filled = held[-1] + period, filled + 1
            continue
        if len(held) == MOST_PERIODS:
            held, span = (
                [first + second for first, second in zip(held[::2], held[1::2], strict=True)],
                2 * span,
            )
        held.append(period)
        filled = 1
    if 2 * filled < span:
        held[-2:] = [held[-2] + held[-1]]
    return held


def _parts(batches: Iterable[Scored], length: Length) -> Iterator[tuple[float, Period]]:
    random, seen = np.random.default_rng(0), 0
    for windows, matrix, alerts in batches:
        if length.windows:
            numbers = (seen + np.arange(len(windows))) // length.windows
        elif END_TIME in windows.column_names and not windows[END_TIME].null_count:
            numbers = windows[END_TIME].to_numpy() // length.seconds
        else:
            raise InputError("These rows have no times. Give the period as a number of windows.")
        seen += len(windows)
        keys = random.random(len(windows))
        for start, end in pairwise([0, *(np.flatnonzero(np.diff(numbers)) + 1), len(windows)]):
            begins, count = windows.slice(start, 1).to_pylist()[0], int(alerts[start:end].sum())
            yield (
                numbers[start],
                Period(begins, int(end - start), count, matrix[:, start:end].copy(), keys[start:end]),
            )
