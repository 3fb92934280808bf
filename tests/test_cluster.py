"""What can be checked without a cluster. scripts/check_slurm.sh runs a real one."""

import os
import re
import sys
import tomllib

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from snakemake.cli import parse_args
from support import ROOT, snakemake

SLURM = yaml.safe_load((ROOT / "profiles/slurm/config.yaml").read_text())


@pytest.fixture(autouse=True)
def no_real_cluster(tmp_path, monkeypatch):
    """Stand-ins for Slurm's commands, so that the tests ask no cluster that this machine may belong to."""
    folder = tmp_path / "bin"
    folder.mkdir()
    for name in ("sinfo", "sacct", "sacctmgr", "scontrol", "squeue"):
        (folder / name).write_text('#!/bin/sh\necho "$PARTITIONS"\n')
        (folder / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")


def test_the_conda_environment_has_every_dependency_at_its_pin():
    pins = yaml.safe_load((ROOT / "envs/dea-ids.yaml").read_text())["dependencies"][-1]["pip"]
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    needed = project["dependencies"] + project["optional-dependencies"]["deep"]

    def names(lines):
        return {canonicalize_name(Requirement(line).name) for line in lines}

    remedy = "run scripts/pin_conda_environment.sh"
    assert names(needed) <= names(pins), remedy
    assert set(pins) <= set((ROOT / "envs/requirements.txt").read_text().splitlines()), remedy


def test_the_profile_groups_rules_that_exist():
    source = "".join(path.read_text() for path in (ROOT / "workflow/rules").glob("*.smk"))
    assert set(SLURM["groups"]) <= set(re.findall(r"rule (\w+):", source))


@pytest.mark.parametrize(
    ("partitions", "cores"), [("", 8), ("short 1\nmain* 64+", 8), ("main* 3\nbig 64", 3)]
)
def test_the_slurm_profile_wins_over_the_default_one(partitions, cores, monkeypatch):
    monkeypatch.setenv("PARTITIONS", partitions)
    pytest.importorskip("snakemake_executor_plugin_slurm")
    arguments = ["--snakefile", str(ROOT / "Snakefile"), "--profile", str(ROOT / "profiles/slurm")]
    monkeypatch.setattr(sys, "argv", ["snakemake", *arguments])
    _, parsed = parse_args(arguments)
    assert (parsed.executor, parsed.jobs, parsed.cores) == ("slurm", SLURM["jobs"], cores)


def test_a_clusters_jobs_ask_for_snakemakes_memory_too(tmp_path):
    pytest.importorskip("snakemake_executor_plugin_slurm")

    def memory(*arguments):
        plan = snakemake(tmp_path, "results/models/all_features", "--dry-run", *arguments).stdout
        return dict(re.findall(r"rule (\w+):.*?mem_mb=(\d+)", plan, re.S))

    local, cluster = memory(), memory("--profile", ROOT / "profiles/slurm")
    assert "fit" in local
    assert {rule: int(own) + 300 for rule, own in local.items()} == {
        rule: int(asked) for rule, asked in cluster.items()
    }
