"""The entry point of every rule. Its `job` param names the function to run."""

from dea_ids.workflow.runner import run

run(snakemake)  # noqa: F821
