"""Score new traffic into rows of results, and those into files."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dea_ids.data.columns import FAMILY, FILE, ROW
from dea_ids.data.equal_windows import LAST_ROW
from dea_ids.detector.bundle import MANIFEST
from dea_ids.detector.card import percent
from dea_ids.detector.detector import Detector
from dea_ids.detector.incidents import GAP_SECONDS, STREAM, Incidents, incident_log
from dea_ids.detector.new_traffic import PATH, NewTraffic
from dea_ids.detector.reasons import reasons
from dea_ids.detector.streams import Trail
from dea_ids.errors import InputError
from dea_ids.memory import keep_freed_memory
from dea_ids.table_writer import refuse_overwriting, write_batches


def results(detector: Detector, traffic: NewTraffic, explain: bool = False) -> Iterator[pa.Table]:
    """A row for each window, with its `STREAM` last."""
    keep_freed_memory()
    trail = Trail()
    for windows in traffic.windows():
        verdicts = detector.score(windows, trail)
        columns = {
            FILE: windows[PATH],
            "first_row": windows[ROW],
            LAST_ROW: windows[LAST_ROW],
            "score": verdicts.score,
            "alert": verdicts.alert.astype(np.int8),
            "sustained": verdicts.sustained.astype(np.int8),
            FAMILY: verdicts.family,
        }
        columns |= {name: windows[name] for name in traffic.context}
        if explain:
            columns |= reasons(detector, windows, verdicts.alert | verdicts.sustained)
        yield pa.table(columns | {STREAM: windows[FILE]})


@dataclass
class _Totals:
    windows: int = 0
    alerts: int = 0
    sustained: int = 0

    def add(self, rows: pa.Table) -> None:
        self.windows += len(rows)
        self.alerts += pc.sum(rows["alert"]).as_py()
        self.sustained += pc.sum(rows["sustained"]).as_py()

    def describe(self, budget: float) -> str:
        return (
            f"{self.windows:,} windows: {self.alerts:,} alerts ({percent(self.alerts / self.windows)}), "
            f"{self.sustained:,} sustained. The false-alarm budget is {percent(budget)}."
        )


def score_to_files(
    detector: Detector,
    traffic: NewTraffic,
    output: Path,
    incidents: Path | None = None,
    explain: bool = False,
    gap: float = GAP_SECONDS,
) -> list[str]:
    """Returns what the user should be told."""
    protect([output, *([incidents] if incidents else [])], traffic)
    totals, merger = _Totals(), Incidents(gap, announce=traffic.is_live)
    with ExitStack() as stack:
        log = stack.enter_context(incident_log(incidents, traffic.is_live)) if incidents else None

        def written() -> Iterator[pa.Table]:
            for rows in results(detector, traffic, explain):
                totals.add(rows)
                if log:
                    log(merger.add(rows))
                yield rows.drop_columns(STREAM)

        try:
            write_batches(written(), output, traffic.is_live)
        finally:
            # Also after Ctrl-C, which is how a live capture ends.
            if log and totals.windows:
                log(merger.finish())
    counted = [f"Incidents: {merger.count:,}."] if incidents else []
    return [" ".join([totals.describe(detector.fpr_budget), *counted]), *traffic.notes()]


def protect(outputs: Iterable[Path], traffic: NewTraffic) -> None:
    seen = set()
    for output in outputs:
        refuse_overwriting(output, traffic.paths)
        if str(output) != "-" and (output.resolve().parent / MANIFEST).exists():
            raise InputError(f"{output} lies in a detector's folder. Write it elsewhere.")
        if output.resolve() in seen:
            raise InputError(f"The scores and the incidents cannot both go to {output}. Name two files.")
        seen.add(output.resolve())
