"""How many packets a row of CIC window features holds, and the one size that a data set can be brought to."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa

from dea_ids.data.columns import BENIGN, FAMILY
from dea_ids.errors import InputError
from dea_ids.traffic.windows import BUFFER_PACKETS

ORIGINAL, REVISED = "cic-original", "cic-revised"
SIZE_COLUMN = "Number"
SMALL, LARGE = 10, 100
"""The sizes in CIC's files: 100 packets for floods, 10 for everything else."""
STRAY_SHARE = 0.001
"""A piece's short last window can look like a full one of another size."""
FAR_LAG = 11


@dataclass(frozen=True)
class WindowPlan:
    """How rows become the windows that a detector reads."""

    layout: str
    packets: int | None = None
    """None where a row is no window of packets, as in flow data."""
    equal: bool = True
    """If not, rows of all sizes are used as they are, and `packets` is the size of the benign ones."""
    reason: str = ""
    """Why the windows are not equal, or not of the usual size."""
    captures: dict[str, Any] | None = None
    """How captures became these windows, as in the `captures` settings. None for other tables."""

    @property
    def by_host(self) -> bool:
        return bool(self.captures and self.captures.get("by_host"))

    @property
    def merges(self) -> bool:
        return self.packets is not None and self.equal


def packets_in(number: np.ndarray, layout: str, expected: int = LARGE) -> np.ndarray:
    """Each row's packets, from its `Number`; 0 where that shows a short window of no usual size."""
    if layout == REVISED:
        return np.nan_to_num(number).astype(np.int64)
    sizes = np.zeros(len(number), np.int64)
    for size in (LARGE, SMALL, expected):
        for full in _numbers_of_full_windows(size):
            sizes[np.abs(number - full) < 1e-4] = size
    return sizes


def _numbers_of_full_windows(size: int) -> np.ndarray:
    """In the original release, `Number` is the mean of a counter that runs 1 … 19, 0."""
    counter = np.arange(1, np.lcm(size, BUFFER_PACKETS) + 1) % BUFFER_PACKETS
    return np.unique(counter.reshape(-1, size).mean(axis=1))


def plan_windows(rows: pa.Table, layout: str, least_benign: int, packets: int | None = None) -> WindowPlan:
    """From training rows in their order: 100 packets where that is possible, or else `packets`.

    A table of 10-packet rows alone keeps that size if merging leaves under `least_benign` benign windows.
    """
    if layout not in (ORIGINAL, REVISED):
        return WindowPlan(layout)
    if SIZE_COLUMN not in rows.column_names:
        return WindowPlan(layout, None, False, reason="the files lack `Number`, which gives a row's packets")
    number = rows[SIZE_COLUMN].to_numpy()
    sizes = packets_in(number, layout, packets or LARGE)
    benign = rows[FAMILY].to_numpy() == BENIGN
    usual = int(np.bincount(sizes[benign] if benign.any() else sizes).argmax())
    if not usual:
        reason = "the rows hold neither 10 nor 100 packets: set detector.window_packets to their size"
        return WindowPlan(layout, None, False, reason=reason)
    has_large = np.mean(sizes == LARGE) > STRAY_SHARE
    few = (benign & (sizes == SMALL)).sum() * SMALL < least_benign * LARGE
    wanted = packets or (LARGE if has_large or (usual == SMALL and not few) else usual)
    if usual > wanted or wanted % usual or (has_large and wanted < LARGE):
        if packets:
            raise InputError(
                f"Rows of {LARGE if has_large else usual} packets cannot be made into windows of {packets}. "
                "Change detector.window_packets, or leave it unset."
            )
        return WindowPlan(layout, usual, False, reason=f"rows of {usual} packets do not add up to {LARGE}")
    smaller = sizes == (usual if usual < wanted else SMALL)
    if wanted > SMALL and smaller.mean() > 10 * STRAY_SHARE and not _in_order(rows, smaller, layout):
        reason = "the rows are shuffled, and only consecutive rows can be merged"
        return WindowPlan(layout, usual, not has_large, reason=reason)
    kept_small = wanted == SMALL and not packets
    return WindowPlan(layout, wanted, reason="there are too few benign rows to merge" * kept_small)


def _in_order(rows: pa.Table, chosen: np.ndarray, layout: str) -> bool:
    if layout == ORIGINAL:
        # In order, the counter never gives two neighbours the same mean; shuffled, it does half the time.
        number = rows[SIZE_COLUMN].to_numpy()[chosen]
        return bool(np.mean(number[1:] == number[:-1]) < 0.1)
    # Neighbours in a capture are more alike than rows a little further apart.
    for name in {"Tot size", "Rate", "TCP"} & set(rows.column_names):
        values = np.log1p(np.nan_to_num(rows[name].to_numpy()[chosen]).clip(0))
        if len(values) > 2 * FAR_LAG:
            near, far = (
                np.abs(values[lag:] - values[:-lag])[: len(values) - FAR_LAG] for lag in (1, FAR_LAG)
            )
            if (far - near).mean() > 4 * (far - near).std() / np.sqrt(len(near)):
                return True
    return False
