"""Run a rule's job.

The rule's `job` param names a function in `dea_ids.jobs`. That function is called with those of the rule's
named inputs, outputs, params and wildcards that it has parameters for, and with `threads` and `synthetic`,
each converted to its annotated type. Outputs are drafts, which are put in place once the job has succeeded.
"""

import inspect
import io
import os
import sys
import traceback
from contextlib import ExitStack, redirect_stdout, suppress
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any, TextIO
lazy import multiprocessing

lazy from pydantic import validate_call

from dea_ids.atomic import atomic
from dea_ids.errors import explain
from dea_ids.workflow import warm

ERROR_MARK = "Error: "


@dataclass(frozen=True)
class _Call:
    function: str
    offered: dict[str, Any]
    outputs: dict[str, str | list[str]]
    log: Path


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
    def plain(files: Any) -> dict[str, str | list[str]]:
        return {
            name: str(each) if isinstance(each, str) else list(map(str, each)) for name, each in files.items()
        }

    job = snakemake.params.job
    offered = {
        "threads": snakemake.threads,
        "synthetic": job["synthetic"],
        **dict(snakemake.wildcards.items()),
        **{name: paths for name, paths in plain(snakemake.input).items() if paths},
        **dict(snakemake.params.items()),
    }
    call = _Call(job["function"], offered, plain(snakemake.output), Path(snakemake.log[0]))
    try:
        status = warm.delegate(_run_logged, call)
    except KeyboardInterrupt:
        status = 1
    if status < 0:
        with call.log.open("a", encoding="utf-8") as log:
            message = (
                f"The job {call.function} was killed, perhaps for lack of memory. Run the same command again."
            )
            _Tee(log, sys.stderr).write(f"{ERROR_MARK}{message}\n")
    sys.stderr.flush()
    # Unloading the numerical libraries takes a noticeable share of a small job.
    os._exit(abs(status))


def _run_logged(call: _Call) -> int:
    messages = io.StringIO()
    status = 1
    # The log is written last, so that a full disk cannot hide the message that says so.
    with redirect_stdout(_Tee(messages, sys.stderr)):
        try:
            _call(call)
            status = 0
        except KeyboardInterrupt:
            print("Interrupted.")
        except Exception as error:
            print(ERROR_MARK + message if (message := explain(error)) else traceback.format_exc())
    with suppress(OSError):
        call.log.write_text(messages.getvalue(), encoding="utf-8", errors="backslashreplace")
    sys.stderr.flush()
    return status


def _call(call: _Call) -> None:
    # With any other method, the locks of tqdm and joblib start a process that warns of leaks when a job ends.
    multiprocessing.set_start_method("fork", force=True)
    module, _, name = call.function.rpartition(".")
    function = getattr(import_module(f"dea_ids.jobs.{module}"), name)
    with ExitStack() as drafts:

        def draft(output: str | list[str]) -> Path | list[Path]:
            if isinstance(output, str):
                return drafts.enter_context(atomic(Path(output)))
            return [drafts.enter_context(atomic(Path(each))) for each in output]

        offered = call.offered | {name: draft(output) for name, output in call.outputs.items()}
        wanted = inspect.signature(function).parameters
        validate_call(function)(**{name: offered[name] for name in wanted if name in offered})
