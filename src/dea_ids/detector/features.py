"""Which columns the detector reads, and how they become numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dea_ids.data.descriptions import Column
from dea_ids.data.window_sizes import LARGE, ORIGINAL, REVISED, WindowPlan
from dea_ids.errors import InputError, some_of

WINDOW_SIZE, CLOCK = "follows the window size", "holds the date of the capture"
FLOW_STATE = "counts along a flow, so it changes with the place in a capture"
COPY = "repeats what other columns hold"
UNSOUND: dict[str, dict[str, tuple[str, ...]]] = {
    ORIGINAL: {
        WINDOW_SIZE: ("Number", "Weight", "Tot sum"),
        CLOCK: ("IAT",),
        FLOW_STATE: (
            *("flow_duration", "Header_Length", "Rate"),
            *("ack_count", "syn_count", "fin_count", "urg_count", "rst_count"),
        ),
        COPY: ("Srate", "Drate", "Protocol Type", "Magnitue", "Radius", "Covariance", "IPv", "LLC"),
    },
    REVISED: {WINDOW_SIZE: ("Number", "Tot sum", "ack_count", "syn_count", "fin_count", "rst_count")},
}
"""What is known of the columns beforehand. The audit adds what it finds in their values."""
FLOW_BYTES, FLOW_ACKS, FLOW_RATE = "Header_Length", "rst_count", "Rate"
"""A flow's rate, and its bytes per ACK, settle instead of growing. Small windows show them settling."""
MOST_BYTES_PER_ACK = 1600
"""More than a frame. A flow without ACKs would grow for ever."""
UNSETTLED = (f"{ORIGINAL}: {FLOW_RATE}",)
"""Wild in a flow's first packets, and so at the start of every file. The benign model would flag that."""
RATIOS = (("Rate", "UDP"), ("Max", "AVG"), ("psh_flag_number", "TCP"), ("HTTPS", "TCP"))
"""A window mixes flows. These undo some of that, and trees cannot form them: a UDP stream's rate, say."""
RATIO_OFFSET = 0.05
MOST_CATEGORIES = 100
LARGEST = 1e30

Ratios = tuple[tuple[int, int], ...]
"""The places of numerator and denominator among the features."""


def columns_to_leave_out(
    columns: Sequence[Column], plan: WindowPlan, found: Mapping[str, str]
) -> dict[str, str]:
    """Each with its reason. `found` holds the audit's findings."""
    known = {name: why for why, names in UNSOUND.get(plan.layout, {}).items() for name in names}
    if plan.layout == ORIGINAL and plan.merges and (plan.packets or 0) >= LARGE:
        usable = {column.name for column in columns} - found.keys()
        settling = (FLOW_RATE, FLOW_BYTES, FLOW_ACKS) if {FLOW_BYTES, FLOW_ACKS} <= usable else (FLOW_RATE,)
        known = {name: why for name, why in known.items() if name not in settling}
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
    per: str | None = None
    """The feature that this one is divided by. That one is 0 in itself."""

    def numbers(self, windows: pa.Table) -> np.ndarray:
        if self.categories is not None:
            places = pc.index_in(windows[self.name].cast(pa.string()), pa.array(self.categories, pa.string()))
            return places.fill_null(len(self.categories)).to_numpy()
        values = windows[self.name].to_numpy()
        if self.per:
            values = np.minimum(values / (np.abs(windows[self.per].to_numpy()) + 1), MOST_BYTES_PER_ACK)
        if (np.abs(values) < LARGEST).all():
            return values
        return np.where(np.isfinite(values), values.clip(-LARGEST, LARGEST), self.typical)


def learn_features(columns: Sequence[Column], windows: pa.Table, benign: np.ndarray) -> tuple[Feature, ...]:
    features, of_benign = [], windows.filter(benign)
    for column in columns:
        feature = Feature(column.name, column.quantity, column.means, typical=np.nan)
        if column.text:
            categories = _categories(of_benign[column.name], windows[column.name])
            features.append(replace(feature, typical=0, categories=categories))
            continue
        if column.quantity == f"{ORIGINAL}: {FLOW_BYTES}":
            feature = replace(feature, per=FLOW_ACKS, means="bytes of the packet's flow per ACK packet")
        values = feature.numbers(of_benign)
        values = values[np.isfinite(values)]
        features.append(replace(feature, typical=float(np.median(values)) if len(values) else 0))
    return tuple(features)


def _categories(benign: pa.ChunkedArray, every: pa.ChunkedArray) -> tuple[str, ...]:
    def ranked(cells: pa.ChunkedArray) -> list[str]:
        counted = pa.Table.from_struct_array(cells.drop_null().value_counts())
        by_count = counted.sort_by([("counts", "descending"), ("values", "ascending")])
        return by_count["values"][:MOST_CATEGORIES].to_pylist()

    return tuple(dict.fromkeys([*ranked(benign), *ranked(every)]))


def ratios_among(features: Sequence[Feature]) -> Ratios:
    places = {feature.name: place for place, feature in enumerate(features)}
    return tuple((places[over], places[under]) for over, under in RATIOS if {over, under} <= places.keys())


def with_ratios(matrix: np.ndarray, ratios: Ratios) -> np.ndarray:
    """What the trees read: the features, then the ratios."""
    quotients = (matrix[over] / (np.abs(matrix[under]) + RATIO_OFFSET) for over, under in ratios)
    return np.vstack([matrix, *quotients])


def encode(features: Sequence[Feature], windows: pa.Table) -> np.ndarray:
    """Finite float32, a row for each feature and a column for each window."""
    present, divisors = set(windows.column_names), {feature.per for feature in features}
    if lacking := [feature.name for feature in features if feature.name not in present]:
        raise InputError(f"The input lacks columns that the detector needs: {some_of(lacking)}.")
    matrix = np.empty((len(features), len(windows)), np.float32)
    for row, feature in zip(matrix, features, strict=True):
        row[:] = 0 if feature.name in divisors else feature.numbers(windows)
    return matrix
