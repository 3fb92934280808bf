"""`dea-ids recalibrate`."""

from pathlib import Path
from typing import Annotated

import typer

from dea_ids.cli._detector_options import DetectorFolder, Inputs
from dea_ids.errors import InputError
from dea_ids.terminal import tell
lazy from dea_ids.detector.detector import Detector
lazy from dea_ids.detector.new_traffic import NewTraffic
lazy from dea_ids.detector.recalibration import recalibrate_on


def recalibrate(
    detector: DetectorFolder,
    inputs: Inputs,
    output: Annotated[Path, typer.Option("--output", "-o", help="A new folder for the new detector.")],
    fpr_budget: Annotated[
        float | None, typer.Option(help="The share of benign windows to flag. By default, as before.")
    ] = None,
) -> None:
    """Write a new detector, with thresholds and a reference from traffic that you trust to be benign."""
    if output.exists() and (not output.is_dir() or any(output.iterdir())):
        raise InputError(f"{output} exists already. Name a new folder, so that nothing is lost.")
    loaded = Detector.load(detector)
    if output.resolve().is_relative_to(detector.resolve()):
        raise InputError(f"{output} lies in the old detector's folder. Name a folder outside it.")
    renewed, notes = recalibrate_on(loaded, NewTraffic(loaded, inputs), fpr_budget)
    renewed.save(output)
    tell([*notes, f"The new detector is in {output}."])
