#!/usr/bin/env bash
# Renew envs/dea-ids.yaml from pyproject.toml and the pins in envs/requirements.txt. Needs uv.
set -euo pipefail
cd "$(dirname "$0")/.."
# Snakemake copies the file elsewhere before conda reads it, so it cannot refer to requirements.txt.
pins=$(uv pip compile --quiet --universal --python-version 3.15 --no-header --no-annotate \
    --extra deep --extra slurm --constraint envs/requirements.txt pyproject.toml)
cat >envs/dea-ids.yaml <<HEADER
# Written by scripts/pin_conda_environment.sh. For snakemake --sdm conda: see docs/cluster.md.
# Jobs import dea_ids itself from the installation that started them, so that both run the same code.
name: dea-ids
channels:
  - conda-forge
dependencies:
  - python=3.15
  - pip
  - pip:
$(grep -Ev '^(nvidia-|cuda-|triton)' <<<"$pins" | sed 's/^/      - /')
HEADER
