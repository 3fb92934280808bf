"""Helpers that tests share."""

import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
SHARED = ROOT.parent / "shared"
DATA, EXPECTED = SHARED / "data", SHARED / "expected"

needs_real_data = pytest.mark.skipif(not DATA.is_dir(), reason="the real slices are not beside the checkout")


def command(module, *arguments):
    return [sys.executable, "-m", module, *map(str, arguments)]


def call(arguments, cwd=None, check=True, timeout=None):
    """Run to the end. `stdout` holds both streams."""
    done = subprocess.run(
        arguments, cwd=cwd, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=timeout
    )
    assert not check or done.returncode == 0, done.stdout[-4000:]
    return done


def snakemake_command(*arguments, **config):
    settings = ["--config", *(f"{key}={value}" for key, value in config.items())] if config else []
    return command("snakemake", "--snakefile", ROOT / "Snakefile", *arguments, *settings)


def snakemake(workdir, *arguments, check=True, timeout=None, **config):
    """Run the workflow in `workdir`. Each job costs seconds of imports, so share runs between tests."""
    workdir.mkdir(parents=True, exist_ok=True)
    return call(snakemake_command(*arguments, **config), workdir, check, timeout)


def dea_ids(*arguments, cwd=None, check=True):
    return call(command("dea_ids", *arguments), cwd, check)
