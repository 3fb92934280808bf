"""What can be checked without a cluster. scripts/check_slurm.sh runs a real one."""

import re
import sys
import tomllib

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from snakemake.cli import parse_args
from support import ROOT

SLURM = yaml.safe_load((ROOT / "profiles/slurm/config.yaml").read_text())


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


def test_the_slurm_profile_wins_over_the_default_one(monkeypatch):
    pytest.importorskip("snakemake_executor_plugin_slurm")
    arguments = ["--snakefile", str(ROOT / "Snakefile"), "--profile", str(ROOT / "profiles/slurm")]
    monkeypatch.setattr(sys, "argv", ["snakemake", *arguments])
    _, parsed = parse_args(arguments)
    assert (parsed.executor, parsed.jobs, parsed.cores) == ("slurm", SLURM["jobs"], SLURM["cores"])
