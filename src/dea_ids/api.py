"""The commands as functions. `dea_ids` offers them under the same names."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa
lazy import pandas as pd

from dea_ids.config.captures import Windowing
from dea_ids.data import extraction
from dea_ids.detector.detector import Detector
from dea_ids.detector.incidents import GAP_SECONDS, STREAM, Event, Incidents
from dea_ids.detector.monitoring import Monitoring, monitor_traffic
from dea_ids.detector.new_traffic import Locations, NewTraffic, as_list
from dea_ids.detector.recalibration import recalibrate_on
from dea_ids.detector.scoring import results
from dea_ids.terminal import tell

DetectorOrFolder = Detector | str | Path


def extract(captures: Locations, output: str | Path, **windowing: Any) -> None:
    """Write the windows of captures. Options: `window`, `columns`, `by_host`, `local_networks`."""
    tell(extraction.extract(as_list(captures), output, Windowing(**windowing)))


def score(detector: DetectorOrFolder, inputs: Locations, explain: bool = False) -> pd.DataFrame:
    """A row for each window, as `dea-ids score` writes it."""
    return pa.concat_tables(score_batches(detector, inputs, explain)).to_pandas()


def score_batches(detector: DetectorOrFolder, inputs: Locations, explain: bool = False) -> Iterator[pa.Table]:
    """The same rows batch by batch, in flat memory."""
    return (rows.drop_columns(STREAM) for rows in _results(detector, inputs, explain))


def incidents(
    detector: DetectorOrFolder, inputs: Locations, explain: bool = False, gap: float = GAP_SECONDS
) -> Iterator[Event]:
    """Sustained alerts as events, each when it has ended. `gap` is the longest pause, in seconds."""
    merger = Incidents(gap)
    for rows in _results(detector, inputs, explain):
        yield from merger.add(rows)
    yield from merger.finish()


def monitor(detector: DetectorOrFolder, inputs: Locations, period: str | int | None = None) -> Monitoring:
    """Compare traffic with the benign reference: see `drifted`, `alert_rate`, `moved` and `periods`."""
    loaded = _load(detector)
    found = monitor_traffic(loaded, NewTraffic(loaded, inputs), period)
    tell(found.notes)
    return found


def recalibrate(detector: DetectorOrFolder, benign: Locations, fpr_budget: float | None = None) -> Detector:
    """A new detector, with thresholds from trusted benign traffic. Its `save` writes it to a folder."""
    loaded = _load(detector)
    renewed, notes = recalibrate_on(loaded, NewTraffic(loaded, benign), fpr_budget)
    tell(notes)
    return renewed


def _results(detector: DetectorOrFolder, inputs: Locations, explain: bool) -> Iterator[pa.Table]:
    loaded = _load(detector)
    traffic = NewTraffic(loaded, inputs)
    yield from results(loaded, traffic, explain)
    tell(traffic.notes())


def _load(detector: DetectorOrFolder) -> Detector:
    return detector if isinstance(detector, Detector) else Detector.load(detector)
