"""`dea-ids run`."""

import json
import os
import sys
import zlib
from pathlib import Path
from typing import Annotated, Any

import typer

from dea_ids.cli._options import Assignments, ConfigFile, gather_config
from dea_ids.errors import InputError
from dea_ids.paths import PROJECT
lazy from dea_ids.config.loading import PATH_KEYS, validate


def run(
    targets: Annotated[
        list[str] | None,
        typer.Argument(help="Targets such as paper, or files such as results/tables/table16.csv."),
    ] = None,
    source: Annotated[str | None, typer.Option(help="The network to learn from.")] = None,
    target: Annotated[str | None, typer.Option(help="The network to detect on.")] = None,
    dataset: Annotated[
        list[str] | None, typer.Option(help="Data for woa, acafs, xfuse or macml. Repeatable.")
    ] = None,
    workdir: Annotated[Path, typer.Option(help="Results go to WORKDIR/results/.")] = Path(),
    cores: Annotated[int | None, typer.Option(min=1, help="By default, all.")] = None,
    config: Assignments = None,
    configfile: ConfigFile = None,
    profile: Annotated[str | None, typer.Option(help="slurm, or the folder of a Snakemake profile.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", "-n", help="Show what would run.")] = False,
) -> None:
    """Run the workflow: by default `all`, and on the demo if no data is named."""
    named = {"source": source, "target": target, "dataset": dataset or None}
    given = gather_config(configfile, config) | {
        key: value for key, value in named.items() if value is not None
    }
    settings = _with_absolute_paths(validate(given).model_dump(mode="json", exclude_unset=True))
    try:
        (workdir / ".snakemake").mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"Results cannot be written in {workdir.absolute()}: {error.strerror}. "
            "Name another folder with --workdir."
        ) from None
    shipped = PROJECT / "profiles" / str(profile)
    profiles = (
        ["--profile", str(shipped if shipped.is_dir() else Path(profile).absolute())] if profile else []
    )
    os.chdir(workdir)
    text = json.dumps(settings)
    # Named by content, so that a second run in this folder cannot change the first one's settings.
    resolved = Path(".snakemake", f"config-{zlib.crc32(text.encode()):08x}.json")
    resolved.write_text(text)
    command = [sys.executable, "-P", "-m", "snakemake", "--snakefile", str(PROJECT / "Snakefile"), *profiles]
    command += [
        "--configfile",
        str(resolved),
        *["--dry-run"] * dry_run,
        *["--cores", str(cores)] * bool(cores),
    ]
    command += [] if dry_run else ["--quiet", "rules", "host"]
    os.execv(sys.executable, [*command, "--", *(targets or ["all"])])


def _with_absolute_paths(settings: dict[str, Any]) -> dict[str, Any]:
    """Paths are typed relative to where the user is, and the workflow runs in the working folder."""

    def absolute(location: str) -> str:
        return str(Path(location).expanduser().absolute())

    paths = {key: absolute(settings[key]) for key in PATH_KEYS if settings.get(key)}
    datasets = {"dataset": list(map(absolute, settings["dataset"]))} if "dataset" in settings else {}
    return settings | paths | datasets
