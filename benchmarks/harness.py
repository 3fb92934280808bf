"""What the benchmarks share: time a command or a function, and print a ratio."""

import argparse
import os
import subprocess
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import psutil


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    peak_mb: float | None = None


def arguments(description: str | None) -> argparse.Namespace:
    """Every benchmark takes the same two folders, so that one command can run them all."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--large", type=Path, help="a folder with source/ and target/ of official size")
    parser.add_argument("--slices", type=Path, help="a folder with the real slices, a folder each")
    return parser.parse_args()


def time_function(function: Callable[[], object]) -> Cost:
    started, cpu_started = time.perf_counter(), time.process_time()
    function()
    return Cost(time.perf_counter() - started, time.process_time() - cpu_started)


def time_command(command: Sequence[str | Path], cwd: Path | None = None) -> Cost:
    """The memory is the peak of the resident sizes of all its processes, added up."""
    peak, done = 0, threading.Event()

    def watch(root: psutil.Process) -> None:
        nonlocal peak
        while not done.wait(0.1):
            try:
                peak = max(
                    peak, sum(each.memory_info().rss for each in [root, *root.children(recursive=True)])
                )
            except psutil.Error:
                continue

    started, before = time.perf_counter(), os.times()
    process = psutil.Popen(
        list(map(str, command)), cwd=cwd, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )
    threading.Thread(target=watch, args=[process], daemon=True).start()
    messages = process.communicate()[1]
    done.set()
    if process.returncode:
        raise SystemExit(messages.decode(errors="replace")[-3000:])
    after = os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return Cost(time.perf_counter() - started, cpu, peak / 1e6)


def compare(job: str, ours: Cost, baseline_name: str, baseline: Cost) -> None:
    def show(cost: Cost) -> str:
        memory = f", {cost.peak_mb:,.0f} MB" if cost.peak_mb else ""
        return f"{cost.seconds:.3g} s (CPU {cost.cpu_seconds:.3g} s{memory})"

    ratio = baseline.seconds / ours.seconds
    print(f"| {job} | {show(ours)} | {baseline_name} | {show(baseline)} | {ratio:.1f}x |", flush=True)
