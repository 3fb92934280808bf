"""Evaluate a batch of experiments: the only place where their models meet test rows."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from dea_ids.data.pools import read_note, read_pool
from dea_ids.evaluation.experiments import evaluate
from dea_ids.models.draws import held_out_draw
from dea_ids.models.experiment import Experiment
from dea_ids.models.fitting import load
from dea_ids.progress import progress


def evaluate_batch(
    experiments: list[Experiment],
    models: Path,
    test: Path,
    metrics: Path,
    threads: int = 1,
    tested_on: str = "target_test",
) -> None:
    pool = read_pool(test)

    def evaluate_one(experiment: Experiment) -> dict[str, Any]:
        fitted, rows = load(models, experiment), pool
        if tested_on == "source":
            rows = held_out_draw(pool, experiment.source_share, experiment.draw_seed)
        return evaluate(fitted, rows) | fitted.supervision | {"features": fitted.features}

    with ThreadPoolExecutor(threads) as executor:
        rows = progress(executor.map(evaluate_one, experiments), models.name, len(experiments), "model")
        results = {experiment.key: row for experiment, row in zip(experiments, rows, strict=True)}
    metrics.write_text(json.dumps({"test": read_note(test), "results": results}, indent=1), encoding="utf-8")
