"""The `dea-ids` command. Each module here is one command, a function of the same name.

A command imports what it needs lazily, so that the others start quickly.
"""

import io
import pkgutil
import sys
from importlib import import_module

import typer

from dea_ids.errors import explain


def build_app() -> typer.Typer:
    app = typer.Typer(
        help="Train a network intrusion detector on one network, and know how far to trust it on another.",
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    for module in pkgutil.iter_modules(__path__):
        if not module.name.startswith("_"):
            app.command()(getattr(import_module(f"{__name__}.{module.name}"), module.name))
    return app


def main(arguments: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        build_app()(arguments, prog_name="dea-ids")
    except Exception as error:
        if message := explain(error):
            sys.exit(f"Error: {message}")
        raise
