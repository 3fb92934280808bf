"""Run a rule's job.

The rule's `job` param names a function in `dea_ids.jobs`. That function is called with those of the rule's
named inputs, outputs, params and wildcards that it has parameters for, and with `threads` and `synthetic`,
each converted to its annotated type. Outputs are drafts, which are put in place once the job has succeeded.
"""

import inspect
import os
import sys
import traceback
from contextlib import ExitStack, redirect_stdout
from importlib import import_module
from pathlib import Path
from typing import Any, TextIO

from pydantic import validate_call

from dea_ids.atomic import atomic
from dea_ids.errors import InputError, explain

ERROR_MARK = "Error: "


class _Tee:
    def __init__(self, *streams: TextIO) -> None:
        self._streams = streams

    def write(self, text: str) -> int:
        for stream in self._streams:
            stream.write(text)
        return len(text)

    def flush(self) -> None:
        for stream in self._streams:
            stream.flush()


def run(snakemake: Any) -> None:
    status = 1
    with Path(snakemake.log[0]).open("w", encoding="utf-8") as log, redirect_stdout(_Tee(log, sys.stderr)):
        try:
            _call(snakemake)
            status = 0
        except (InputError, OSError) as error:
            print(ERROR_MARK + explain(error))
        except KeyboardInterrupt:
            print("Interrupted.")
        except Exception:
            print(traceback.format_exc())
    sys.stderr.flush()
    # Unloading the numerical libraries takes a noticeable share of a small job.
    os._exit(status)


def _call(snakemake: Any) -> None:
    job = snakemake.params.job
    module, _, name = job["function"].rpartition(".")
    function = getattr(import_module(f"dea_ids.jobs.{module}"), name)
    with ExitStack() as drafts:

        def draft(output: str | list[str]) -> Path | list[Path]:
            if isinstance(output, str):
                return drafts.enter_context(atomic(Path(output)))
            return [drafts.enter_context(atomic(Path(each))) for each in output]

        offered = {
            "threads": snakemake.threads,
            "synthetic": job["synthetic"],
            **dict(snakemake.wildcards.items()),
            **{name: paths for name, paths in snakemake.input.items() if paths},
            **dict(snakemake.params.items()),
            **{name: draft(output) for name, output in snakemake.output.items()},
        }
        wanted = inspect.signature(function).parameters
        validate_call(function)(**{name: offered[name] for name in wanted if name in offered})
