"""Options that several commands take."""

from pathlib import Path
from typing import Annotated, Any

import typer

lazy from dea_ids.config.loading import apply_assignments, read_config

Assignments = Annotated[
    list[str] | None,
    typer.Option(
        "--config", metavar="KEY=VALUE", help="Set a config key, as in xgboost.max_depth=4. Repeatable."
    ),
]
ConfigFile = Annotated[Path | None, typer.Option("--configfile", help="A YAML file of config keys.")]


def gather_config(file: Path | None, assignments: list[str] | None) -> dict[str, Any]:
    config = read_config(file) if file else {}
    apply_assignments(config, assignments or [])
    return config
