"""`dea-ids inspect`."""

import json
from collections.abc import Iterator, Mapping
from typing import Annotated, Any

import typer

from dea_ids.cli._options import Assignments, ConfigFile, gather_config
from dea_ids.startup import without_pandas
from dea_ids.terminal import printable
lazy from dea_ids.config.loading import validate
lazy from dea_ids.data import inspection


def inspect(
    path: Annotated[str, typer.Argument(help="A file, a folder or a glob.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    config: Assignments = None,
    configfile: ConfigFile = None,
) -> None:
    """Check every row, and show what was recognised, the rows by family, and what was dropped."""
    settings = validate(gather_config(configfile, config))
    with without_pandas():
        found = inspection.inspect(path, settings.reading, settings.captures)
    print(json.dumps(found, indent=2) if as_json else "\n".join(_lines(found)))


def _lines(found: Mapping[str, Any]) -> Iterator[str]:
    yield found["title"] + (" (synthetic)" if found["synthetic"] else "")
    yield f"{found['rows']:,} rows and {len(found['features'])} features in {len(found['files'])} file(s)"
    if windowing := found["windowing"]:
        yield f"{windowing['window']}-packet windows" + " by host" * windowing["by_host"]
    yield from _counts("Rows by family", found["families"])
    yield from _counts("Dropped", found["dropped"]) if found["dropped"] else ["\nNo row was dropped."]
    yield from _counts("Missing cells", found["missing_cells"])
    yield from _counts("Infinite cells", found["infinite_cells"])
    for title, key in (
        ("Identifiers, which are not features", "identifiers"),
        ("Columns of this data set that the files lack", "absent_columns"),
        ("Unknown columns, not read", "unknown_columns"),
    ):
        if found[key]:
            yield f"\n{title}: {printable(', '.join(found[key]))}"
    if found["left_out"]:
        yield "\nFiles left out"
        yield from (f"  {printable(name)}: {reason}" for name, reason in found["left_out"].items())
    yield from (f"\n{printable(note)}" for note in found["notes"])


def _counts(title: str, counts: Mapping[str, int]) -> Iterator[str]:
    if counts:
        yield f"\n{title}"
        width = max(map(len, counts))
        yield from (f"  {printable(name):<{width}}  {count:>12,}" for name, count in counts.items())
