# The validated settings, the named data, and the helpers of every rule.

import shlex
import sys
import time
from contextlib import contextmanager
from dataclasses import asdict

from dea_ids.config.loading import read_config, validate
from dea_ids.errors import explain
from dea_ids.paths import PROJECT

from dea_ids.workflow import warm
from dea_ids.workflow.code import code_digest
from dea_ids.workflow.inputs import BY_ROW, DEMO_PARTS, STUDY, Inputs
from dea_ids.workflow.workdir import (
    BEFORE_THIS_RUN,
    SYNTHETIC,
    begin_run,
    end_run,
    input_errors,
    memory_budget_mb,
)


@contextmanager
def plain_errors():
    """Stop with the message alone, where Snakemake would add a traceback."""
    try:
        yield
    except Exception as error:
        if not (message := explain(error)):
            raise
        print(f"Error: {message}", file=sys.stderr, flush=True)
        os._exit(1)


with plain_errors():
    for file in workflow.configfiles:
        read_config(Path(file))
    settings = validate(config)
    inputs = Inputs(settings)

STARTED = time.time()
JOB = str(PROJECT / "scripts/job.py")
ENVIRONMENT = str(PROJECT / "envs/dea-ids.yaml")
ALL, MODELS = [], []
SECTIONS = "results/report/sections"


def job(function, *modules):
    """The `job` param: a function of dea_ids.jobs, and any modules that it loads by name."""
    home = f"dea_ids.jobs.{function.rpartition('.')[0]}"
    return {"function": function, "code": code_digest(home, *modules), "synthetic": inputs.is_synthetic}


def data_of(role, side, raw=False):
    """A role's data. With `raw`, data without a split of its own is not split."""
    with plain_errors():
        return inputs.raw(role, side) if raw else inputs.side(role, side)


def files_of(data):
    # Snakemake opens a changed input for its checksum, unless it is ancient. The reference tracks changes.
    return [ancient(file) for file in data.files] if "fingerprint" in data.reference else data.files


def figure_files(stem):
    return [f"results/{stem}.png", f"results/{stem}.pdf"]


def start_run():
    # Only now is the executor known. A cluster's jobs are not limited by this machine's memory.
    if workflow.local_exec and "mem_mb" not in workflow.scheduler.global_resources:
        workflow.scheduler.global_resources["mem_mb"] = memory_budget_mb()
        workflow.register_resource("mem_mb", memory_budget_mb())
    with plain_errors():
        begin_run(settings, inputs.is_synthetic)
        if workflow.local_exec:
            warm.start()
    # Snakemake puts the interpreter's path into shell commands unquoted.
    sys.executable = shlex.quote(sys.executable)


def finish_run():
    end_run()
    if inputs.is_synthetic:
        logger.warning(SYNTHETIC)


def repeat_input_errors():
    if BEFORE_THIS_RUN.exists():
        logger.info(f"The results from before this run are kept in {BEFORE_THIS_RUN}.")
    for message in input_errors(STARTED):
        logger.error(message)
