"""Fit the detector's comparison, and evaluate it."""

import json
import pickle
from dataclasses import replace
from pathlib import Path

import pyarrow.compute as pc

from dea_ids.config.detector import Detector as Settings
from dea_ids.data.columns import BENIGN, FAMILY, ROW
from dea_ids.data.equal_windows import LAST_ROW
from dea_ids.data.pools import read_pool
from dea_ids.data.window_pool import WindowPool
from dea_ids.data.window_sizes import SIZE_COLUMN, SMALL
from dea_ids.detector.calibration import BLOCKS_A_BURST
from dea_ids.detector.detector import Detector
from dea_ids.detector.export import Material
from dea_ids.detector.training import block_for
from dea_ids.evaluation.metrics import alert_rates
from dea_ids.models.experiment import Experiment
from dea_ids.progress import progress
from dea_ids.studies.comparison_fits import Arena
from dea_ids.studies.comparison_plan import EQUAL, PUBLISHED, Scope, trials
from dea_ids.studies.comparison_results import HeldOut, evaluate


def fit_part(
    part: str,
    published: Path,
    equal: Path,
    settings: Settings,
    budgets: list[float],
    experiments: dict[str, Experiment],
    labels: int,
    seed: int,
    models: Path,
    source: Path | None = None,
    paper_source: Path | None = None,
) -> None:
    material = Material.read(published, equal, source)
    pool, plan = material.target, material.target.plan
    materials = {EQUAL if plan.merges else PUBLISHED: material}
    if pc.any(pc.not_equal(pool.rows[ROW], pool.rows[LAST_ROW])).as_py():
        rows = WindowPool.read(published)
        mixed = rows.note | {"plan": vars(replace(plan, packets=SMALL, equal=False))}
        materials = {PUBLISHED: replace(material, target=replace(rows, note=mixed), source=None)} | materials
    counts = pool.note["families"]
    scope = Scope(
        windows=tuple(materials),
        families=tuple(sorted(counts.keys() - {BENIGN}, key=lambda name: (counts[name], name))),
        total=sum(pool.note["class_windows"].values()),
        has_source=paper_source is not None,
        has_number=plan.packets is not None and SIZE_COLUMN in pool.rows.column_names and not plan.captures,
    )
    source_rows = read_pool(paper_source) if paper_source else None
    arenas = {
        name: Arena(each, settings, budgets, experiments, source_rows) for name, each in materials.items()
    }
    planned = trials(part, scope, labels, settings.label_counts, settings.repeats, seed)
    models.write_bytes(pickle.dumps([arenas[each.windows].fit(each) for each in progress(planned, part)]))


def evaluate_all(
    models: list[Path],
    detector: Path,
    published: Path,
    equal: Path,
    settings: Settings,
    budgets: list[float],
    metrics: Path,
) -> None:
    """`models` are the workflow's own files: a pickle can run code."""
    pools = {PUBLISHED: WindowPool.read(published), EQUAL: WindowPool.read(equal)}
    exported, windows = Detector.load(detector), pools[EQUAL]
    plans = {PUBLISHED: replace(windows.plan, packets=windows.plan.packets and SMALL), EQUAL: windows.plan}
    tests = {name: HeldOut(pools[name], BLOCKS_A_BURST * block_for(plans[name], settings)) for name in pools}
    rows = [row for path in models for row in evaluate(pickle.loads(path.read_bytes()), tests, budgets)]
    verdicts = exported.score(windows.rows)
    named = pc.equal(verdicts.family, windows.rows[FAMILY]).to_numpy()
    caught = verdicts.alert & pc.not_equal(windows.rows[FAMILY], BENIGN).to_numpy()
    families = windows.rows[FAMILY].to_pandas()[caught]
    results = {
        "test": windows.note,
        "rows": rows,
        "alert": tests[EQUAL].rates(verdicts.alert.astype(float)),
        "sustained": tests[EQUAL].rates(verdicts.sustained.astype(float)),
        "named": alert_rates(families, named[caught]).to_dict(),
    }
    metrics.write_text(json.dumps(results), encoding="utf-8")
