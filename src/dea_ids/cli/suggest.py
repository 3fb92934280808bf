"""`dea-ids suggest`."""

from pathlib import Path
from typing import Annotated

import typer

from dea_ids.cli._detector_options import DetectorFolder, Inputs
from dea_ids.terminal import tell
lazy from dea_ids.detector.detector import Detector
lazy from dea_ids.detector.new_traffic import NewTraffic
lazy from dea_ids.detector.suggestion_file import write_suggestions


def suggest(
    detector: DetectorFolder,
    inputs: Inputs,
    count: Annotated[int, typer.Option("--count", "-n", min=1, max=10_000, help="How many windows.")] = 100,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="A .csv file; - for standard output.")
    ] = Path("-"),
) -> None:
    """Pick the windows most worth labelling. Fill in their labels, and name the file as captures.labels."""
    loaded = Detector.load(detector)
    tell(write_suggestions(loaded, NewTraffic(loaded, inputs), count, output))
