"""`dea-ids extract`."""

from pathlib import Path
from typing import Annotated

import typer
lazy from pydantic import ValidationError

from dea_ids.startup import without_pandas
from dea_ids.terminal import tell
lazy from dea_ids.config.captures import PRIVATE_NETWORKS, Windowing
lazy from dea_ids.data import extraction


def extract(
    captures: Annotated[
        list[str], typer.Argument(help="pcap or pcapng files, compressed or not; folders; or - for a pipe.")
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", help="A .csv, .csv.gz or .parquet file; - for standard output.")
    ],
    window: Annotated[int, typer.Option(min=1, help="The packets in a window.")] = 10,
    columns: Annotated[
        str, typer.Option(metavar="original|revised", help="The release of CIC's features.")
    ] = "original",
    by_host: Annotated[bool, typer.Option("--by-host", help="Windows for each local device.")] = False,
    local: Annotated[
        list[str] | None,
        typer.Option(metavar="NETWORK", help="The local devices, if not the private ranges. Repeatable."),
    ] = None,
) -> None:
    """Turn captures into the window features of CICIoT2023 and CICIoMT2024."""
    if local and not by_host:
        raise typer.BadParameter("it is used only with --by-host", param_hint="--local")
    given = {"window": window, "columns": columns, "by_host": by_host}
    try:
        windowing = Windowing.model_validate(given | {"local_networks": local or PRIVATE_NETWORKS})
    except ValidationError as error:
        first = error.errors()[0]
        raise typer.BadParameter(first["msg"], param_hint=f"--{first['loc'][0]}".split("_")[0]) from None
    with without_pandas():
        tell(extraction.extract(captures, output, windowing))
