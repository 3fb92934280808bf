"""Bring rows to one window size, by merging consecutive small rows of one capture piece.

In the original columns a row is a mean over packets, so the mean of ten 10-packet rows is the 100-packet row.
The revised columns have a rule each.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dea_ids.data.columns import END_TIME, FILE, LABEL, PACKETS, ROW, START_TIME
from dea_ids.data.parsing import DECIMALS
from dea_ids.data.window_sizes import ORIGINAL, REVISED, SIZE_COLUMN, SMALL, WindowPlan, packets_in
from dea_ids.errors import InputError

LAST_ROW = "last_row"
"""A window runs from `row` to `last_row` of its file."""
SHORT, OTHER_SIZE, UNMERGED = "short window", "window of another size", "too few neighbours to fill a window"
CLOCK_COLUMN, CLOCK_ABOVE = "IAT", 1e6
FIRST_HALF = 5.5
"""The `Number` of packets 1 to 10 of the buffer. Its `IAT` holds the clock only at the start of a piece."""
ROWS_TO_JUDGE = 50
SUMMED = ("ack_count", "syn_count", "fin_count", "rst_count", "Tot sum", SIZE_COLUMN)
PROTOCOLS = {"ARP": 0, "ICMP": 1, "IGMP": 2, "TCP": 6, "UDP": 17}


def equal_windows(
    batches: Iterable[pa.Table], plan: WindowPlan, left_out: Counter[str] | None = None, strict: bool = True
) -> Iterator[pa.Table]:
    """The reader's batches as windows, in order and in flat memory, with `last_row` added.

    Rows that are in no window are counted in `left_out`. Text takes the value of a window's first row.
    With `strict`, a file that mostly fails is an error.
    """
    left_out = Counter() if left_out is None else left_out
    filled = (batch for batch in batches if len(batch))
    if not plan.merges:
        yield from (batch.append_column(LAST_ROW, batch[ROW]) for batch in filled)
        return
    for file, of_file in groupby(filled, lambda batch: batch[FILE][0].as_py()):
        lost: Counter[str] = Counter()
        seen, waiting = 0, None
        for batch in of_file:
            seen += len(batch)
            rows = pa.concat_tables([waiting, batch]) if waiting else batch
            starts, counts, settled = _group(rows, plan, lost)
            waiting = rows[settled:]
            if len(starts):
                yield _merge(rows, starts, counts, plan.layout)
        lost += Counter({UNMERGED: len(waiting or ())})
        left_out += lost
        if strict and seen >= ROWS_TO_JUDGE and lost.total() > 0.75 * seen:
            raise InputError(_why_not(file, plan, lost))


def _why_not(file: str, plan: WindowPlan, lost: Counter[str]) -> str:
    cause = (
        "its rows are shuffled, and only consecutive rows can be merged. Use a file in capture order"
        if lost[UNMERGED] > lost.total() / 2
        else "its rows have another size. Extract the capture at that size, or set detector.window_packets"
    )
    return f"{file} cannot be brought to windows of {plan.packets} packets: {cause}."


def _group(rows: pa.Table, plan: WindowPlan, lost: Counter[str]) -> tuple[np.ndarray, np.ndarray, int]:
    """Each window's first row and its number of rows, and the first row that waits for the next batch."""
    wanted = plan.packets
    assert wanted
    if SIZE_COLUMN not in rows.column_names:
        raise InputError(f"{rows[FILE][0]} lacks the column '{SIZE_COLUMN}', which gives a row's packets.")
    number = rows[SIZE_COLUMN].to_numpy()
    counted = PACKETS in rows.column_names
    sizes = rows[PACKETS].to_numpy() if counted else packets_in(number, plan.layout, wanted)
    full = sizes == wanted
    part = (sizes == SMALL) & ~full & (wanted % SMALL == 0) & (not plan.by_host)
    unused = sizes[~full & ~part]
    lost += Counter({SHORT: int((unused < wanted).sum()), OTHER_SIZE: int((unused > wanted).sum())})
    if not part.any():
        return np.flatnonzero(full), np.ones(full.sum(), np.int64), len(rows)

    per_window = wanted // SMALL
    opens = np.concatenate([[True], ~(part[1:] & part[:-1] & _continues(rows, number, plan.layout))])
    run_starts, run = np.flatnonzero(opens), np.cumsum(opens) - 1
    position = np.arange(len(rows)) - run_starts[run]
    run_rows = np.diff(run_starts, append=len(rows))
    merged = part & (position // per_window < run_rows[run] // per_window)
    settled = len(rows) - (run_rows[-1] % per_window if part[-1] else 0)
    lost += Counter({UNMERGED: int((part & ~merged)[:settled].sum())})
    starts = np.flatnonzero(full | (merged & (position % per_window == 0)))
    return starts, np.where(full[starts], 1, per_window), settled


def _continues(rows: pa.Table, number: np.ndarray, layout: str) -> np.ndarray:
    """Whether each row but the first holds the packets that follow those of the row before it."""
    follows = np.diff(rows[ROW].to_numpy()) == 1
    if LABEL in rows.column_names:
        follows &= pc.equal(rows[LABEL][1:], rows[LABEL][:-1]).to_numpy()
    if layout != ORIGINAL:
        return follows
    follows &= np.abs(np.diff(number)) > 1
    if CLOCK_COLUMN in rows.column_names:
        first_half = np.abs(number - FIRST_HALF) < 1
        new_piece = first_half & (rows[CLOCK_COLUMN].to_numpy() > CLOCK_ABOVE)
        # A copy whose IAT was overwritten shows no pieces.
        if new_piece.sum() <= max(2, first_half.sum() / 2):
            follows &= ~new_piece[1:]
    return follows


def _merge(rows: pa.Table, starts: np.ndarray, counts: np.ndarray, layout: str) -> pa.Table:
    if len(starts) == len(rows):
        return rows.append_column(LAST_ROW, rows[ROW])
    ends = starts + counts - 1
    windows = rows.take(starts)
    if (several := counts > 1).any():
        members = starts[several, None] + np.arange(counts.max())
        parts = {
            field.name: rows[field.name].to_numpy()[members]
            for field in rows.schema
            if pa.types.is_floating(field.type) and field.name not in (START_TIME, END_TIME)
        }
        merged = {name: values.mean(axis=1) for name, values in parts.items()}
        if layout == REVISED:
            merged |= _revised(parts, merged)
        if PACKETS in parts:
            merged[PACKETS] = parts[PACKETS].sum(axis=1)
        columns = dict(zip(windows.column_names, windows.columns, strict=True))
        for name in parts:
            columns[name] = columns[name].to_numpy().copy()
            columns[name][several] = merged[name].round(DECIMALS)
        if END_TIME in columns:
            columns[END_TIME] = rows[END_TIME].take(ends)
        windows = pa.table(columns)
    return windows.append_column(LAST_ROW, rows[ROW].take(ends))


def _revised(parts: dict[str, np.ndarray], means: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """The columns that are no means. One whose rule lacks an ingredient keeps the mean of its rows."""
    merged = {name: parts[name].sum(axis=1) for name in SUMMED if name in parts}
    merged |= {
        name: rule(parts[name], axis=1) for name, rule in (("Min", np.min), ("Max", np.max)) if name in parts
    }
    packets = merged[SIZE_COLUMN]
    if {"Variance", "Tot size"} <= parts.keys():
        between = SMALL * (parts["Tot size"] - means["Tot size"][:, None]) ** 2
        merged["Variance"] = ((SMALL - 1) * parts["Variance"] + between).sum(axis=1) / (packets - 1)
        merged["Std"] = np.sqrt(merged["Variance"])
    if {"Rate", "IAT"} <= parts.keys():
        # The first row's own span, then every gap of the others. A missing rate was infinite.
        span = np.nan_to_num(SMALL / parts["Rate"][:, 0]) + SMALL * parts["IAT"][:, 1:].sum(axis=1)
        merged["Rate"] = packets / np.where(span > 0, span, np.nan)
    if PROTOCOLS.keys() <= parts.keys():
        shares = np.column_stack([means[name] for name in PROTOCOLS]).round(DECIMALS)
        merged["Protocol Type"] = np.array([*PROTOCOLS.values()], float)[shares.argmax(axis=1)]
    return merged
