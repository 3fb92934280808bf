"""`dea-ids score`."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from dea_ids.cli._detector_options import DetectorFolder, Inputs
from dea_ids.startup import without_pandas
from dea_ids.terminal import tell
lazy from dea_ids.detector.detector import Detector
lazy from dea_ids.detector.new_traffic import NewTraffic
lazy from dea_ids.detector.scoring import score_to_files


def score(
    detector: DetectorFolder,
    inputs: Inputs,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="A .csv, .csv.gz or .parquet file; - for standard output.")
    ] = Path("-"),
    incidents: Annotated[
        Path | None, typer.Option(help="Also merge sustained alerts into events, as JSON Lines.")
    ] = None,
    explain: Annotated[bool, typer.Option("--explain", help="Give each alert's three main reasons.")] = False,
    incident_gap: Annotated[
        float, typer.Option(min=0, metavar="SECONDS", help="The longest pause within one incident.")
    ] = 60,
) -> None:
    """Score tables or captures with a detector: one row of results for each window."""
    with nullcontext() if explain else without_pandas():
        loaded = Detector.load(detector)
        tell(score_to_files(loaded, NewTraffic(loaded, inputs), output, incidents, explain, incident_gap))
