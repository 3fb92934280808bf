#!/usr/bin/env bash
# Renew envs/requirements.txt from pyproject.toml. Needs uv. Add --upgrade for newer versions.
set -euo pipefail
cd "$(dirname "$0")/.."
uv pip compile --quiet --universal --python-version 3.15 --all-extras --no-header --no-annotate \
    pyproject.toml --output-file envs/requirements.txt "$@"
# PyTorch's own builds pin their GPU libraries, and differ in which they need.
sed -i.bak -E '/^(nvidia-|cuda-|triton)/d' envs/requirements.txt && rm envs/requirements.txt.bak
scripts/pin_conda_environment.sh
