"""The whale search, beside mealpy's with the same fitness function, first whales and iterations.

The classes are benign and attack, as in the paper's fitness, and both run on one thread. Each side's subset
is then scored in full, on the search's folds and on fresh ones.
"""

import sys
from collections.abc import Sequence

import numpy as np
from harness import Cost, arguments, compare, time_function
from study_rows import training_pool

from dea_ids.features.selectors.woa import Fitness, WhaleSelector
from dea_ids.seeds import random_stream
from dea_ids.studies.rows import StudyRows

try:
    from mealpy import WOA, FloatVar
except ModuleNotFoundError:
    sys.exit(
        "This benchmark needs mealpy, which pins an old NumPy but runs on ours. "
        "Install it alone, so that no other version changes: pip install --no-deps mealpy==3.0.3"
    )

SEEDS = (0, 1, 2)


def in_full(fitness: Fitness, mask: np.ndarray) -> float:
    return float(np.mean([fitness(mask, fold) for fold in range(fitness.trials.folds)])) if mask.any() else 0


def mealpy_search(selector: WhaleSelector, rows: StudyRows) -> np.ndarray:
    fitness = selector.fitness(rows.X, rows.y)
    space, ones = selector.space(fitness), np.ones(len(fitness.varying))
    problem = {
        "bounds": FloatVar(-ones, ones),
        "obj_func": lambda position: in_full(fitness, space.subset_at(position)),
        "minmax": "max",
        "log_to": None,
    }
    search = WOA.OriginalWOA(selector.iterations, selector.population)
    pod = space.pod(selector.population, random_stream(selector.random_state, "whales"))
    return space.subset_at(search.solve(problem, starting_solutions=pod, seed=selector.random_state).solution)


def one_seed(rows: StudyRows, seed: int) -> tuple[Cost, Cost, list[list[float]]]:
    selector, found = WhaleSelector(random_state=seed), []
    ours = time_function(lambda: found.append(selector.fit(rows.X, rows.y).standings_.leader))
    theirs = time_function(lambda: found.append(mealpy_search(selector, rows)))
    own, fresh = (WhaleSelector(random_state=each).fitness(rows.X, rows.y) for each in (seed, seed + 100))
    return ours, theirs, [[in_full(own, mask), in_full(fresh, mask), mask.sum()] for mask in found]


def total(costs: Sequence[Cost]) -> Cost:
    return Cost(sum(cost.seconds for cost in costs), sum(cost.cpu_seconds for cost in costs))


def main() -> None:
    name, pool = training_pool(arguments(__doc__).slices, "ciciomt2024")
    rows = StudyRows.for_training(pool, "binary")
    ours, theirs, scores = zip(*(one_seed(rows, seed) for seed in SEEDS), strict=True)
    compare(f"{len(SEEDS)} whale searches on {name}", total(ours), "mealpy's `OriginalWOA`", total(theirs))
    for side, (own, fresh, size) in zip(("ours", "mealpy"), np.mean(scores, axis=0), strict=True):
        print(f"  {side}: mean fitness {own:.4f}, on fresh folds {fresh:.4f}, with {size:.1f} features")


if __name__ == "__main__":
    main()
