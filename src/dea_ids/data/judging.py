"""Which rows the verdicts of a labels file are about."""

from collections.abc import Mapping
from pathlib import Path, PurePath

import numpy as np
import pyarrow as pa

from dea_ids.data.columns import END_TIME, FILE, HOST, ROW, START_TIME, TOP_DESTINATION, TOP_SOURCE
from dea_ids.data.verdicts import Verdict, Verdicts
from dea_ids.errors import InputError, some_of

CLUES = (START_TIME, END_TIME, HOST, TOP_SOURCE, TOP_DESTINATION)
"""The columns that a verdict by time is matched with."""
SLACK_SECONDS = 1e-6


def judged_in(
    batch: pa.Table, ranges: Mapping[str, list[list[int]]], most_of_a_run: int | None = None
) -> np.ndarray:
    """Which rows of a batch, all from one file, lie in the `ranges` of a `Judge`."""
    if not len(batch) or not (runs := ranges.get(batch[FILE][0].as_py())):
        return np.zeros(len(batch), bool)
    firsts, lasts = np.array(sorted(runs)).T
    if most_of_a_run:
        lasts = np.minimum(lasts, firsts + most_of_a_run - 1)
    rows = batch[ROW].to_numpy()
    run = np.searchsorted(firsts, rows, side="right") - 1
    return (run >= 0) & (rows <= lasts[run])


def _within(rows: np.ndarray, span: tuple[int, int]) -> np.ndarray:
    return np.flatnonzero((rows >= span[0]) & (rows <= span[1]))


class Judge:
    def __init__(self, verdicts: Verdicts, in_target: bool) -> None:
        """Verdicts that name no file are about the target alone."""
        self._verdicts, self._in_target = verdicts, in_target
        self._by_file: dict[Path | None, list[Verdict]] = {}
        for verdict in verdicts.entries:
            if verdict.file or in_target:
                self._by_file.setdefault(verdict.file, []).append(verdict)
        self._asked: set[int] = set()
        self._used: set[int] = set()
        self._runs: dict[str, list[list[int]]] = {}
        """By file: the first row, the last row and the verdict of each run of judged rows."""

    def restart(self) -> None:
        self._asked, self._used, self._runs = set(), set(), {}

    def labels(self, path: PurePath, name: str, rows: np.ndarray, clues: Mapping[str, pa.Array]) -> pa.Array:
        """Each row's verdict, or null. A later verdict overrules an earlier one."""
        about = [*self._by_file.get(None, []), *self._by_file.get(Path(path).resolve(), [])]
        about.sort(key=lambda verdict: verdict.number)
        columns = {name: cells.to_numpy(zero_copy_only=False) for name, cells in clues.items()}
        chosen = np.full(len(rows), len(about))
        for index, verdict in enumerate(about):
            self._asked.add(verdict.number)
            if len(matched := self._matches(verdict, path, rows, columns)):
                chosen[matched] = index
                self._used.add(verdict.number)
        if (judged := chosen < len(about)).any():
            self._record(self._runs.setdefault(name, []), rows[judged], chosen[judged])
        return pa.array([*(verdict.label for verdict in about), None], pa.string()).take(chosen)

    def _matches(
        self, verdict: Verdict, path: PurePath, rows: np.ndarray, columns: Mapping[str, np.ndarray]
    ) -> np.ndarray:
        # Times come first: they stay true when the windows are made in another way.
        if verdict.times and {START_TIME, END_TIME} <= columns.keys():
            if verdict.file and verdict.rows and not any(time % 1 for time in verdict.times):
                # A spreadsheet saves Unix times as whole seconds, which can only confirm the rows.
                named = _within(rows, verdict.rows)
                start, end = columns[START_TIME][named], columns[END_TIME][named]
                return named[(start <= verdict.times[1] + 1) & (end >= verdict.times[0] - 1)]
            first, last = verdict.times[0] - SLACK_SECONDS, verdict.times[1] + SLACK_SECONDS
            near = np.flatnonzero((columns[START_TIME] <= last) & (columns[END_TIME] >= first))
            start, end = columns[START_TIME][near], columns[END_TIME][near]
            # Either the window's middle is in the range, or the range's is in the window.
            matched = np.abs((start + end) - (first + last)) <= np.maximum(end - start, last - first)
            names = [HOST] if HOST in columns else [each for each in CLUES[3:] if each in columns]
            if verdict.host and names:
                matched &= np.any([columns[name][near] == verdict.host for name in names], axis=0)
            return near[matched]
        if verdict.rows:
            return _within(rows, verdict.rows)
        raise InputError(
            f"{self._verdicts.path}, data row {verdict.number}: {path} has no times. Give a file and a row."
        )

    @staticmethod
    def _record(runs: list[list[int]], rows: np.ndarray, verdicts: np.ndarray) -> None:
        ends = np.flatnonzero((np.diff(rows) != 1) | (np.diff(verdicts) != 0))
        firsts, lasts = np.r_[0, ends + 1], np.r_[ends, -1]
        new = np.column_stack([rows[firsts], rows[lasts], verdicts[firsts]]).tolist()
        if runs and runs[-1][1:] == [new[0][0] - 1, new[0][2]]:
            runs[-1][1] = new.pop(0)[1]
        runs += new

    def ranges(self) -> dict[str, list[list[int]]]:
        """The first and the last row of each run of rows with one verdict, by file."""
        return {name: [run[:2] for run in runs] for name, runs in self._runs.items()}

    def notes(self, every_row_seen: bool) -> list[str]:
        windows = sum(last - first + 1 for runs in self._runs.values() for first, last, _ in runs)
        notes = [f"{len(self._used):,} verdict(s) gave {windows:,} row(s) their label."] if self._used else []
        if self._in_target and not self._verdicts.entries:
            notes.append(f"{self._verdicts.path} holds no verdict yet: its labels are blank.")
        if every_row_seen and (unused := sorted(self._asked - self._used)):
            notes.append(
                f"These data rows of {self._verdicts.path} match no row here: {some_of(map(str, unused))}. "
                "Rows count from 0, and a time without a zone is UTC."
            )
        return notes
