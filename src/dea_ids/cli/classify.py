"""`dea-ids classify`."""

from pathlib import Path
from typing import Annotated

import typer

from dea_ids.terminal import tell
lazy from dea_ids.detector.few_shot import classify_captures
lazy from dea_ids.models.neural.extra import require_deep


def classify(
    model: Annotated[Path, typer.Argument(help="A file that `dea-ids adapt` wrote.")],
    captures: Annotated[
        list[str], typer.Argument(help="pcap or pcapng files, compressed or not, or folders.")
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", help="A .csv, .csv.gz or .parquet file; - for standard output.")
    ],
    threshold: Annotated[float, typer.Option(min=0, max=1, help="A flow alerts above this score.")] = 0.5,
) -> None:
    """Score each flow of a capture with an adapted MACML model. Needs the extra `deep`."""
    require_deep("`dea-ids classify`")
    tell(classify_captures(model, captures, output, threshold))
