"""The workflow's own graph, as Snakemake reports it."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from graphlib import TopologicalSorter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from dea_ids.paths import PROJECT

JOB = re.compile(r'^\s*(\d+)\[label = "(\w+)(.*?)"', re.M)
EDGE = re.compile(r"^\s*(\d+) -> (\d+)", re.M)
POOL_NAME = re.compile(r"name: (\w+)")
TEST_POOLS = ("pool\ntarget_test", "second_target_pool")


@dataclass(frozen=True)
class RuleGraph:
    needs: dict[str, set[str]]
    """Each rule with the rules that it reads. `pool` stands once for each pool."""

    def upstream(self) -> dict[str, set[str]]:
        """Each rule, after all that it depends on, with all of those."""
        found: dict[str, set[str]] = {}
        for rule in TopologicalSorter(
            {rule: sorted(read) for rule, read in self.needs.items()}
        ).static_order():
            found[rule] = self.needs[rule].union(*(found[each] for each in self.needs[rule]))
        return found

    def reached_by_test_rows(self) -> set[str]:
        return {rule for rule, above in self.upstream().items() if {rule, *above}.intersection(TEST_POOLS)}

    def without_implied_edges(self) -> RuleGraph:
        above = self.upstream()
        return RuleGraph(
            {rule: read.difference(*map(above.__getitem__, read)) for rule, read in self.needs.items()}
        )


def rule_graph(target: str, config: Mapping[str, Any], hidden: tuple[str, ...] = ()) -> RuleGraph:
    with TemporaryDirectory() as folder:
        configfile = Path(folder, "config.json")
        configfile.write_text(json.dumps(config))
        command = [sys.executable, "-m", "snakemake", target, "--snakefile", str(PROJECT / "Snakefile")]
        command += ["--configfile", str(configfile), "--dag", "dot", "--forceall", "--nolock", "--cores", "1"]
        command += ["--profile", "none", "--workflow-profile", "none"]
        # In a conda environment, the package is only on the search path that Snakemake gave this job.
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
        done = subprocess.run(command, capture_output=True, text=True, env=environment)
    if done.returncode:
        raise RuntimeError(f"Snakemake could not give its graph:\n{done.stderr}")
    return parse_jobs(done.stdout, (target, *hidden))


def parse_jobs(dot: str, hidden: tuple[str, ...]) -> RuleGraph:
    """From the graph of jobs, since Snakemake's graph of rules shows training and test pools as one."""
    rules = {
        job: "\n".join([rule, *POOL_NAME.findall(wildcards)]) if rule == "pool" else rule
        for job, rule, wildcards in JOB.findall(dot)
        if rule not in hidden
    }
    needs: dict[str, set[str]] = {rule: set() for rule in sorted(rules.values())}
    for earlier, later in EDGE.findall(dot):
        if earlier in rules and later in rules and rules[earlier] != rules[later]:
            needs[rules[later]].add(rules[earlier])
    return RuleGraph(needs)
