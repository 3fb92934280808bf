"""Evaluate a batch of experiments: the only place where their models meet test rows."""

import json
from pathlib import Path

from dea_ids.data.pools import read_note, read_pool
from dea_ids.evaluation.experiments import evaluate
from dea_ids.models.experiment import Experiment
from dea_ids.models.fitting import load


def evaluate_batch(experiments: list[Experiment], models: Path, test: Path, metrics: Path) -> None:
    rows = read_pool(test)
    results = {experiment.key: evaluate(load(models, experiment), rows) for experiment in experiments}
    metrics.write_text(json.dumps({"test": read_note(test), "results": results}, indent=1), encoding="utf-8")
