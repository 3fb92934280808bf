"""Searches over subsets: binary whale optimisation (Mirjalili and Lewis 2016), and its random baseline."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from dea_ids.progress import progress


@dataclass
class Standings:
    leader: np.ndarray | None = None
    trace: list[float] = field(default_factory=list)
    """The leader's fitness after each evaluation."""
    fits: int = 0
    empty_subsets: int = 0

    @property
    def evaluations(self) -> int:
        """The distinct subsets that were scored."""
        return len(self.trace)


class Race:
    """Keeps the fittest subset so far, and spends as little as it can on the others.

    Both searches need to know only whether a subset takes the lead. So one that was seen before is not
    scored again, and one is given up once its folds so far add up to `slack` less than the leader's. Where
    the folds are `repeats` deals of the rows, it must lead after the first deal, and stay ahead.
    """

    def __init__(
        self, fitness: Callable[[np.ndarray, int], float], folds: int, slack: float, repeats: int = 1
    ) -> None:
        self._fitness, self._folds = fitness, folds
        self._slack = np.where(np.arange(1, folds + 1) < folds // repeats, slack, 0)
        self._seen: set[bytes] = set()
        self._leading_sums = np.full(folds, -np.inf)
        self.standings = Standings()

    def enter(self, mask: np.ndarray) -> bool:
        """Whether the subset takes the lead. An empty one never does."""
        if not mask.any():
            self.standings.empty_subsets += 1
            return False
        if mask.tobytes() in self._seen:
            return False
        self._seen.add(mask.tobytes())
        sums = self._running_sums(mask)
        if leads := len(sums) == self._folds and sums[-1] > self._leading_sums[-1]:
            self.standings.leader, self._leading_sums = mask, sums
        self.standings.fits += len(sums)
        self.standings.trace.append(float(self._leading_sums[-1] / self._folds))
        return bool(leads)

    def _running_sums(self, mask: np.ndarray) -> np.ndarray:
        scores = []
        for fold, to_keep_up in enumerate(self._leading_sums - self._slack):
            scores.append(self._fitness(mask, fold))
            if np.cumsum(scores)[-1] <= to_keep_up:
                break
        return np.cumsum(scores)


@dataclass(frozen=True)
class Space:
    """The subsets that a search may try. A position has a coordinate in [-1, 1] for each feature."""

    start: np.ndarray
    """The position that every search tries first. Its subset is not empty."""
    core: np.ndarray
    """The features that are in every subset."""
    most: int

    @classmethod
    def from_gains(cls, gains: np.ndarray, core_gain: float, most: int) -> Self:
        """Start at the features with the most gain. The core is the fewest that hold `core_gain` of it."""
        order = np.argsort(-gains, kind="stable")
        rank, used = np.argsort(order), np.clip(np.count_nonzero(gains), 1, most)
        gain_above = (gains[order].cumsum() - gains[order])[rank]
        core = (gain_above < core_gain * gains.sum()) & (rank < used)
        return cls((used - 0.5 - rank) / max(used, len(gains) - used), core, most)

    def subset_at(self, position: np.ndarray) -> np.ndarray:
        """The core, then the features with the highest positive coordinates, up to `most` in all."""
        position = np.where(self.core, np.inf, position)
        mask = position > 0
        mask[np.argsort(-position, kind="stable")[self.most :]] = False
        return mask

    def pod(self, population: int, random: np.random.Generator) -> np.ndarray:
        """The whales' first positions."""
        return np.vstack([self.start, random.uniform(-1, 1, (population - 1, len(self.start)))])


def whale_search(
    race: Race, space: Space, population: int, iterations: int, random: np.random.Generator
) -> list[int]:
    """Returns the number of evaluations after the start and after each iteration.

    Each coordinate draws its own coefficients. With one draw for a whole whale, its features come and go
    together, and the search does no better than a random one.
    """
    whales, width = space.pod(population, random), len(space.start)
    for whale in whales:
        if race.enter(space.subset_at(whale)):
            leader = whale.copy()
    evaluations = [race.standings.evaluations]
    for iteration in progress(range(iterations), "whale search"):
        reach = 2 * (1 - iteration / iterations)
        for whale in whales:
            if random.random() < 0.5:
                step, pull = reach * random.uniform(-1, 1, width), random.uniform(0, 2, width)
                prey = np.where(np.abs(step) < 1, leader, whales[random.integers(population)])
                moved = prey - step * np.abs(pull * prey - whale)
            else:
                turn = random.uniform(-1, 1, width)
                moved = leader + np.abs(leader - whale) * np.exp(turn) * np.cos(2 * np.pi * turn)
            whale[:] = moved.clip(-1, 1)
            if race.enter(space.subset_at(whale)):
                leader = whale.copy()
        evaluations.append(race.standings.evaluations)
    return evaluations


def random_search(race: Race, space: Space, evaluations: int, random: np.random.Generator) -> None:
    """Score that many distinct subsets, drawn as the whales' first positions are."""
    race.enter(space.subset_at(space.start))
    # With few features, the last unseen subsets can take very many draws to meet.
    for _ in range(1000 * evaluations):
        if race.standings.evaluations == evaluations:
            break
        race.enter(space.subset_at(random.uniform(-1, 1, len(space.start))))
