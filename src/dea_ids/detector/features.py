"""Which columns the detector reads, and how they become numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dea_ids.data.descriptions import Column
from dea_ids.data.window_sizes import ORIGINAL, REVISED
from dea_ids.errors import InputError, some_of

WINDOW_SIZE, CLOCK = "follows the window size", "holds the date of the capture"
FLOW_STATE, COPY = (
    "counts along a flow, so it changes with the place in a capture",
    "repeats what other columns hold",
)
UNSOUND = {
    ORIGINAL: {
        WINDOW_SIZE: ("Number", "Weight", "Tot sum"),
        CLOCK: ("IAT",),
        FLOW_STATE: (
            *("flow_duration", "Header_Length"),
            *("ack_count", "syn_count", "fin_count", "urg_count", "rst_count"),
        ),
        COPY: ("Srate", "Drate", "Protocol Type", "Magnitue", "Radius", "Covariance", "IPv", "LLC"),
    },
    REVISED: {WINDOW_SIZE: ("Number", "Tot sum", "ack_count", "syn_count", "fin_count", "rst_count")},
}
"""What is known of the columns beforehand. The audit adds what it finds in their values."""
RATIOS = (("Rate", "UDP"), ("Max", "AVG"), ("psh_flag_number", "TCP"), ("HTTPS", "TCP"))
"""A window mixes flows. These undo some of that, and trees cannot form them: a UDP stream's rate, say."""
RATIO_OFFSET = 0.05
UNSETTLED = ("cic-original: Rate",)
"""Wild in a flow's first packets, and so at the start of every file. The benign model would flag that."""
MOST_CATEGORIES = 100
LARGEST = 1e30

Ratios = tuple[tuple[int, int], ...]
"""The places of numerator and denominator among the features."""


def columns_to_leave_out(
    columns: Sequence[Column], release: str, found: Mapping[str, str], flow_state: bool
) -> dict[str, str]:
    """Each with its reason. `found` holds the audit's findings."""
    groups = UNSOUND.get(release, {})
    known = {
        name: why for why, names in groups.items() for name in names if not (flow_state and why == FLOW_STATE)
    }
    reasons = {column.name: known.get(column.name) or found.get(column.name) for column in columns}
    return {name: reason for name, reason in reasons.items() if reason}


@dataclass(frozen=True)
class Feature:
    name: str
    quantity: str
    means: str = ""
    typical: float = 0
    """The benign median, which stands in for a missing cell."""
    categories: tuple[str, ...] | None = None
    """For text: its values, the most frequent first. A value's number is its place here; others come last."""

    @classmethod
    def learn(cls, column: Column, cells: pa.ChunkedArray, benign: np.ndarray) -> Self:
        if column.text:
            counted = pa.Table.from_struct_array(cells.filter(benign).drop_null().value_counts())
            ranked = counted.sort_by([("counts", "descending"), ("values", "ascending")])[
                "values"
            ].to_pylist()
            in_attacks = sorted(set(cells.drop_null().unique().to_pylist()) - set(ranked))
            categories = ranked[:MOST_CATEGORIES] + in_attacks * (len(in_attacks) <= MOST_CATEGORIES)
            return cls(column.name, column.quantity, column.means, categories=tuple(categories))
        values = cells.to_numpy()[benign]
        values = values[np.isfinite(values)]
        return cls(column.name, column.quantity, column.means, float(np.median(values)) if len(values) else 0)

    def numbers(self, cells: pa.ChunkedArray) -> np.ndarray:
        if self.categories is not None:
            places = pc.index_in(cells.cast(pa.string()), pa.array(self.categories, pa.string()))
            return places.fill_null(len(self.categories)).to_numpy()
        values = cells.to_numpy()
        if (np.abs(values) < LARGEST).all():
            return values
        return np.where(np.isfinite(values), values.clip(-LARGEST, LARGEST), self.typical)


def ratios_among(features: Sequence[Feature]) -> Ratios:
    places = {feature.name: place for place, feature in enumerate(features)}
    return tuple((places[over], places[under]) for over, under in RATIOS if {over, under} <= places.keys())


def with_ratios(matrix: np.ndarray, ratios: Ratios) -> np.ndarray:
    """What the trees read: the features, then the ratios."""
    return np.vstack(
        [matrix, *(matrix[over] / (np.abs(matrix[under]) + RATIO_OFFSET) for over, under in ratios)]
    )


def encode(features: Sequence[Feature], windows: pa.Table) -> np.ndarray:
    """Finite float32, a row for each feature and a column for each window."""
    present = set(windows.column_names)
    if lacking := [feature.name for feature in features if feature.name not in present]:
        raise InputError(f"The input lacks columns that the detector needs: {some_of(lacking)}.")
    matrix = np.empty((len(features), len(windows)), np.float32)
    for row, feature in zip(matrix, features, strict=True):
        row[:] = feature.numbers(windows[feature.name])
    return matrix
