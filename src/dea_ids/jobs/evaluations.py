"""Evaluate a batch of experiments: the only place where their models meet test rows."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any

from dea_ids.data.columns import ADDED
from dea_ids.data.pools import read_note, read_pool
from dea_ids.errors import some_of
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
    pool, note = read_pool(test), read_note(test)
    if lacking := note.get("lacking", []):
        # A pipeline takes every common feature. Only those that drop the zeros are evaluated.
        pool = pool.reindex(columns=[*note["common_features"], *ADDED], fill_value=0.0)

    def evaluate_one(experiment: Experiment) -> dict[str, Any]:
        fitted, rows = load(models, experiment), pool
        if needed := [name for name in fitted.features if name in lacking]:
            fitted = replace(fitted, reason=f"the second target lacks {some_of(needed)}")
        if tested_on == "source":
            rows = held_out_draw(pool, experiment.source_share, experiment.draw_seed)
        return evaluate(fitted, rows) | fitted.supervision | {"features": fitted.features}

    with ThreadPoolExecutor(threads) as executor:
        rows = progress(executor.map(evaluate_one, experiments), models.name, len(experiments), "model")
        results = {experiment.key: row for experiment, row in zip(experiments, rows, strict=True)}
    metrics.write_text(json.dumps({"test": note, "results": results}, indent=1), encoding="utf-8")
