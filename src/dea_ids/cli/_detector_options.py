"""Arguments of the commands that apply a detector."""

from pathlib import Path
from typing import Annotated

import typer

DetectorFolder = Annotated[Path, typer.Argument(help="A detector's folder, such as results/detector.")]
Inputs = Annotated[list[str], typer.Argument(help="Tables, captures, folders or globs; - for a pipe.")]
