"""Columns that describe the window and not the packets in it.

A mean of whole numbers over 10 packets is a multiple of 0.1, and over 100 packets a multiple of 0.01. That
grid shows each row's window size, whatever the columns are called.
"""

import numpy as np

from dea_ids.features.shortcuts.checks import WHOLE_ROWS, Check, Finding
from dea_ids.features.shortcuts.sample import LEAST_ROWS, Sample, common_values, listed

SIZE, POSITION = "window size", "window position"
MOST_VALUES = 6
"""A column that counts the window has one or two values for each size."""
NEARLY_ALL, HARDLY_ANY = 0.95, 0.05
LARGEST_EXACT = 1e4
"""Past this, a copy stored in single precision has lost its second decimal."""


def check_window_size(sample: Sample) -> Check:
    means = {name: values for name, values in sample.numbers.items() if _is_mean_of_whole_numbers(values)}
    if not means:
        return Check(SIZE, not_checked="no column holds means over 10 or 100 packets")
    classes = sample.of_each_class()
    fractional, fine = np.zeros((2, len(sample)), bool)
    for values in means.values():
        is_fraction, is_fine = _grid(values)
        # A column that was merely rounded to two decimals is on the fine grid in every class.
        if any(_share(is_fine, is_fraction & rows) <= HARDLY_ANY for rows in classes):
            fractional, fine = fractional | is_fraction, fine | is_fine
    findings = []
    for name, values in sample.numbers.items():
        if sizes := _values_by_size(values, fractional, fine, classes):
            small, large = sizes
            evidence = f"It is {listed(small)} in 10-packet rows and {listed(large)} in 100-packet rows."
            findings.append(Finding(name, "window_size", evidence))
    if not findings and not _sizes_differ(fractional, fine, classes):
        return Check(SIZE)
    findings += [each for finding in findings for each in _multiples(sample, finding.feature)]
    return Check(SIZE, [*findings, _grid_finding(sample, fractional, fine)])


def check_window_position(sample: Sample) -> Check:
    """A counter that wraps every two windows makes a column alternate from row to row."""
    runs = [(rows[2:] - rows[:-2] == 2, columns) for rows, columns in sample.runs()]
    runs = [(adjacent, columns) for adjacent, columns in runs if adjacent.sum() >= LEAST_ROWS]
    if not runs:
        return Check(POSITION, not_checked="too few consecutive rows of one class")
    findings = []
    for name in sample.numbers:
        alternating, steady = [], []
        for adjacent, columns in runs:
            values = columns[name]
            repeats, changes = (values[2:] == values[:-2])[adjacent], (values[1:-1] != values[:-2])[adjacent]
            alternating.append((repeats & changes).mean() >= 0.9)
            steady.append(repeats.mean() >= 0.9)
        if any(alternating) and all(steady):
            pair = common_values(runs[alternating.index(True)][1][name], 2)
            if not _may_be_share(pair):
                evidence = f"It alternates from row to row: {listed(pair)}."
                findings.append(Finding(name, "window_position", evidence))
    return Check(POSITION, findings)


def _may_be_share(common: np.ndarray) -> bool:
    """A flag or a share can follow the window size honestly, as UDP does in a UDP flood."""
    return bool(np.isin(common, (0, 1)).any())


def _on_grid(values: np.ndarray, steps: int) -> np.ndarray:
    scaled = values * steps
    return np.abs(scaled - scaled.round()) <= steps * (1e-6 + 2e-7 * np.abs(values))


def _grid(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Which cells are in hundredths, and which of those are not also in tenths. A half fits any window."""
    is_fraction = (np.abs(values) < LARGEST_EXACT) & _on_grid(values, 100) & ~_on_grid(values, 2)
    return is_fraction, is_fraction & ~_on_grid(values, 10)


def _is_mean_of_whole_numbers(values: np.ndarray) -> bool:
    not_whole = (np.abs(values) < LARGEST_EXACT) & ~_on_grid(values, 1)
    return _share(_on_grid(values, 100), not_whole) >= 0.9


def _share(holds: np.ndarray, among: np.ndarray) -> float:
    """NaN, which fails every comparison, where there are too few rows to tell."""
    return float(holds[among].mean()) if among.sum() >= LEAST_ROWS else np.nan


def _sizes_differ(fractional: np.ndarray, fine: np.ndarray, classes: list[np.ndarray]) -> bool:
    shares = np.array([_share(fine, fractional & rows) for rows in classes])
    return bool((shares <= HARDLY_ANY).any() and (shares >= 0.75).any())


def _values_by_size(
    values: np.ndarray, fractional: np.ndarray, fine: np.ndarray, classes: list[np.ndarray]
) -> tuple[np.ndarray, np.ndarray] | None:
    """The column's values in small and in large windows, if in every class it has no others."""
    values = values.round(4)
    common = common_values(values, MOST_VALUES)
    if len(common) < 2 or _may_be_share(common):
        return None
    shares = np.array([_share(fine, fractional & (values == value)) for value in common])
    small, large = common[shares <= HARDLY_ANY], common[shares > 0.5]
    if not (len(small) and len(large)):
        return None
    is_small, is_large = np.isin(values, small), np.isin(values, large)
    if (is_small | is_large).mean() < NEARLY_ALL:
        return None
    for rows in classes:
        if (
            (is_small | is_large)[rows].mean() < 0.8
            or _share(fine, fractional & rows & is_small) > 2 * HARDLY_ANY
            or _share(fine, fractional & rows & is_large) < 0.25
        ):
            return None
    return small, large


def _multiples(sample: Sample, size_column: str) -> list[Finding]:
    """Sums over the window, where another column holds the same thing as a mean."""
    size = sample.numbers[size_column]
    some = slice(None, None, max(1, len(size) // 4000))
    findings = []
    for mean_name, mean in sample.numbers.items():
        total = (mean * size)[some]
        telling = np.isfinite(total) & (total != 0) & (mean[some] != 1)
        findings += [
            Finding(name, "window_size", f"It is '{mean_name}' times the window size, '{size_column}'.")
            for name, values in sample.numbers.items()
            if name not in (size_column, mean_name)
            and _share(np.abs(values[some] - total) <= 1e-5 * np.abs(total), telling) >= NEARLY_ALL
        ]
    return list({finding.feature: finding for finding in findings}.values())


def _grid_finding(sample: Sample, fractional: np.ndarray, fine: np.ndarray) -> Finding:
    by_size: dict[str, list[str]] = {"10 packets": [], "100 packets": [], "both": []}
    for family in np.unique(sample.families):
        share = _share(fine, fractional & (sample.families == family))
        if not np.isnan(share):
            size = "10 packets" if share <= HARDLY_ANY else "100 packets" if share >= 0.75 else "both"
            by_size[size].append(family)
    sizes = "; ".join(f"{size}: {', '.join(names)}" for size, names in by_size.items() if names)
    evidence = (
        f"The window size differs by class ({sizes}). Fractions lie on a grid of 0.1 or of 0.01, so the size "
        "shows in other columns too. Only equal windows remove it."
    )
    return Finding(WHOLE_ROWS, "unequal_windows", evidence, drop=False)
