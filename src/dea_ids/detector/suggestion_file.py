"""Suggestions as a labels file that waits for its verdicts."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dea_ids.data.columns import FAMILY, FILE, LABEL, ROW
from dea_ids.data.equal_windows import LAST_ROW
from dea_ids.data.verdicts import read_rows
from dea_ids.detector.detector import Detector
from dea_ids.detector.new_traffic import PATH, NewTraffic
from dea_ids.detector.reasons import reasons
from dea_ids.detector.scoring import protect
from dea_ids.detector.suggestion import suggest
from dea_ids.errors import InputError
from dea_ids.table_writer import write_batches


def write_suggestions(detector: Detector, traffic: NewTraffic, count: int, output: Path) -> list[str]:
    """Returns what the user should be told."""
    protect([output], traffic)
    if _holds_verdicts(output):
        raise InputError(f"{output} holds labels, which would be lost. Write to another file.")
    written = write_batches([suggestions(detector, traffic, count)], output)
    advice = "Fill in `label` with benign or a family's name, and fit again with captures.labels=FILE."
    return [f"{written:,} windows, the most useful first. {advice}", *traffic.notes()]


def _holds_verdicts(path: Path) -> bool:
    try:
        return path.is_file() and any(row[LABEL].strip() for row in read_rows(path))
    except InputError:
        return False


def suggestions(detector: Detector, traffic: NewTraffic, count: int) -> pa.Table:
    chosen = suggest(detector, traffic.windows(), count)
    verdicts = detector.score(chosen)
    paths = [path if path == "-" else str(Path(path).absolute()) for path in chosen[PATH].to_pylist()]
    return pa.table(
        {
            FILE: paths,
            "first_row": chosen[ROW],
            LAST_ROW: chosen[LAST_ROW],
            "score": verdicts.score,
            "alert": verdicts.alert.astype(np.int8),
            FAMILY: pc.if_else(verdicts.alert, verdicts.family, ""),
            **{name: chosen[name] for name in traffic.context},
            **reasons(detector, chosen, np.ones(len(chosen), bool)),
            LABEL: pa.repeat("", len(chosen)),
        }
    )
