"""`dea-ids adapt`."""

from pathlib import Path
from typing import Annotated

import typer

from dea_ids.terminal import tell
lazy from dea_ids.detector.few_shot import adapt_to_captures
lazy from dea_ids.models.neural.extra import require_deep


def adapt(
    model: Annotated[Path, typer.Argument(help="A macml.safetensors that the target macml wrote.")],
    benign: Annotated[list[str], typer.Option(help="A capture or folder of benign traffic. Repeatable.")],
    attack: Annotated[
        list[str],
        typer.Option(help="A capture or folder of one attack alone, which takes its name. Repeatable."),
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The .safetensors file to write.")],
    shots: Annotated[
        int,
        typer.Option(min=1, max=500, help="The most flows of each class to learn from. The rest check it."),
    ] = 100,
    seed: Annotated[int, typer.Option(min=0, max=2**31 - 1, help="Seeds the choice of flows.")] = 42,
) -> None:
    """Teach a MACML model new attacks from a few flows. Needs the extra `deep`."""
    require_deep("`dea-ids adapt`")
    tell(adapt_to_captures(model, benign, attack, output, shots, seed))
