"""Columns that tell when a row was captured. Each attack has its own day, so the time names the attack."""

from datetime import UTC, datetime

import numpy as np
import pandas as pd

from dea_ids.features.shortcuts.checks import Check, Finding
from dea_ids.features.shortcuts.sample import LEAST_ROWS, TOO_FEW, Sample, present

CLOCKS, COUNTERS = "clocks", "running counters"
UNITS = {
    "in seconds": 1,
    "in milliseconds": 1e3,
    "in microseconds": 1e6,
    "in nanoseconds": 1e9,
    "divided by 10": 1 / 10,
    "divided by 20": 1 / 20,
}
"""The last two are what a window's mean makes of a time among small gaps."""
EARLIEST, LATEST = 1.05e9, 2.1e9
"""2003 to 2036: within a factor of two, so that a value has one unit only."""
DAY = 86_400
LONGEST_SPAN, MOST_DAYS = 3 * 365 * DAY, 60
"""Captures lie within a few years, or on a few days."""
DATE_OR_TIME = r"(?:\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}(?:[ T]\d{1,2}:\d\d.*)?|\d{1,2}:\d\d:\d\d.*)"
SLASHED_OR_TIMED = r"[-/:]|\.\d{4}$"
"""Tells a date from a version number such as 1.2.3."""


def check_clocks(sample: Sample) -> Check:
    if len(sample) < LEAST_ROWS:
        return Check(CLOCKS, not_checked=TOO_FEW)
    evidence = {name: _unix_time(present(values)) for name, values in sample.numbers.items()}
    evidence |= {name: _written_time(cells) for name, cells in sample.texts.items()}
    return Check(CLOCKS, [Finding(name, "clock", text) for name, text in evidence.items() if text])


def check_counters(sample: Sample) -> Check:
    runs = [columns for _, columns in sample.runs()]
    if not runs:
        return Check(COUNTERS, not_checked="too few rows of one class in one file")
    findings = []
    for name in sample.numbers:
        steps = [np.diff(present(columns[name])) for columns in runs]
        rises, falls = (np.array([(sign * step > 0).sum() for step in steps]) for sign in (1, -1))
        # In one flood a flow's byte count rises too. A counter rises whatever the traffic.
        if rises.sum() >= max(2 * LEAST_ROWS, 0.1 * sum(map(len, steps))) and (falls <= 0.02 * rises).all():
            evidence = f"From row to row it rises {rises.sum():,} times and falls {falls.sum():,} times."
            findings.append(Finding(name, "counter", evidence))
    return Check(COUNTERS, findings)


def _unix_time(values: np.ndarray) -> str:
    seconds, units = np.full(len(values), np.nan), []
    for unit, scale in UNITS.items():
        in_range = (values >= EARLIEST * scale) & (values < LATEST * scale)
        seconds[in_range] = values[in_range] / scale
        if in_range.sum() > 0.02 * len(values):
            units.append(unit)
    is_time = np.isfinite(seconds)
    if is_time.sum() < max(LEAST_ROWS / 2, 0.1 * len(values)) or len(np.unique(seconds[is_time])) < 2:
        return ""
    first, last = np.quantile(seconds[is_time], (0.05, 0.95))
    days = np.unique(seconds[is_time] // DAY)
    if last - first > LONGEST_SPAN and len(days) > min(MOST_DAYS, is_time.sum() / 10):
        return ""
    # Durations and byte counts reach such sizes too, but they also take the values on the way there.
    is_small = np.abs(values) < 1e-4 * values[is_time].min()
    # An idle time in microseconds can be 0 or a minute. The gaps beside a time in a mean are not 0.
    is_idle_time = values.max() < EARLIEST and (values == 0).sum() > is_small.sum() / 2
    if (is_time | is_small).mean() < 0.95 or is_idle_time:
        return ""
    since, until = (datetime.fromtimestamp(each, UTC).date() for each in (first, last))
    return f"In {is_time.mean():.0%} of rows it is the Unix time {' or '.join(units)} ({since} to {until})."


def _written_time(cells: pd.Series) -> str:
    text = cells.dropna().astype(str).str.strip()
    share = (text.str.fullmatch(DATE_OR_TIME) & text.str.contains(SLASHED_OR_TIMED)).mean()
    return f"In {share:.0%} of rows it is a date or a time of day." if share >= 0.9 else ""
