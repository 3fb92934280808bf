"""Suggestions as a labels file that waits for its verdicts."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dea_ids.data.columns import FAMILY, FILE, LABEL, ROW
from dea_ids.data.equal_windows import LAST_ROW
from dea_ids.detector.detector import Detector
from dea_ids.detector.new_traffic import PATH, NewTraffic
from dea_ids.detector.reasons import reasons
from dea_ids.detector.suggestion import suggest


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
