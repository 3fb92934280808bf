"""Keep a working folder safe: one run at a time, and never demo results among real ones."""

import json
import shutil
import time
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock, Timeout
lazy import psutil

from dea_ids.atomic import atomic
from dea_ids.config.settings import Settings
from dea_ids.errors import InputError
from dea_ids.workflow.runner import ERROR_MARK

RESULTS = Path("results")
SYNTHETIC_NOTICE = RESULTS / "SYNTHETIC.txt"
CONTAINER_MEMORY = Path("/sys/fs/cgroup/memory.max")
LARGEST_JOB_MB = 4000
RUN_RECORD = RESULTS / "run.json"
EARLIER = RESULTS / "earlier"
BEFORE_THIS_RUN = EARLIER / "before-unfinished-run"
REMADE_AT_WILL = ("demo", "earlier", "logs", "pools", "split")
SYNTHETIC = (
    "These results are SYNTHETIC: they come from simulated traffic, and say nothing about real networks."
)

# The system frees this lock when the process ends. Snakemake's own would outlive a killed run.
_lock = FileLock(Path(".snakemake", "dea-ids.lock"), thread_local=False)


def begin_run(settings: Settings, synthetic: bool) -> None:
    try:
        _lock.acquire(timeout=0)
    except Timeout:
        raise InputError(
            "Another run is working in this folder. Wait for it, or use another folder."
        ) from None
    if RUN_RECORD.exists() and SYNTHETIC_NOTICE.exists() != synthetic:
        _set_aside("real" if synthetic else "synthetic")
    RESULTS.mkdir(exist_ok=True)
    for pattern in (".*.partial", "*/**/.*.partial"):
        for leftover in list(RESULTS.glob(pattern)):
            shutil.rmtree(leftover, ignore_errors=True)
    _keep_copy()
    if synthetic:
        SYNTHETIC_NOTICE.write_text(SYNTHETIC + "\n")
    with atomic(RUN_RECORD) as draft:
        draft.write_text(json.dumps({"dea-ids": version("dea-ids"), "config": settings.plain()}, indent=2))


def end_run() -> None:
    shutil.rmtree(BEFORE_THIS_RUN, ignore_errors=True)
    with suppress(OSError):
        EARLIER.rmdir()


def memory_budget_mb() -> int:
    """What local jobs may declare between them, however many cores the user gives."""
    total = psutil.virtual_memory().total
    with suppress(OSError, ValueError):
        total = min(total, int(CONTAINER_MEMORY.read_text()))
    return max(LARGEST_JOB_MB, int(0.75 * total / 1e6))


def input_errors(since: float) -> list[str]:
    """What the jobs of this run said about bad input."""
    logs = (log for log in (RESULTS / "logs").rglob("*.log") if log.stat().st_mtime >= since)
    lines = (line for log in logs for line in log.read_text(encoding="utf-8").splitlines())
    return list(dict.fromkeys(line for line in lines if line.startswith(ERROR_MARK)))


def _keep_copy() -> None:
    """Snakemake deletes a result before it remakes it. Links keep the old ones until a run succeeds."""
    folders = (entry for entry in RESULTS.iterdir() if entry.name not in REMADE_AT_WILL)
    for file in [file for entry in folders for file in (entry, *entry.rglob("*")) if file.is_file()]:
        kept = BEFORE_THIS_RUN / file.relative_to(RESULTS)
        if not kept.exists():
            kept.parent.mkdir(parents=True, exist_ok=True)
            try:
                kept.hardlink_to(file)
            except OSError:
                shutil.copy2(file, kept)


def _set_aside(kind: str) -> None:
    folder = EARLIER / f"{kind}-{time.strftime('%Y%m%d-%H%M%S')}"
    folder.mkdir(parents=True, exist_ok=True)
    for entry in [*RESULTS.iterdir(), *filter(Path.exists, [BEFORE_THIS_RUN])]:
        if entry.name not in (EARLIER.name, "demo"):
            entry.rename(folder / entry.name)
    print(f"The earlier, {kind} results are now in {folder}.")
