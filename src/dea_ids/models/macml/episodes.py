"""Episodes (section 3.3): benign traffic and attacks, with a few flows to learn from and some to score."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from dea_ids.data.columns import BENIGN

Members = Mapping[str, np.ndarray]
"""The numbers of each class's flows."""
Task = tuple[str, ...]
"""An episode's classes. Benign traffic comes first."""
BINARY, FOUR_CLASS = 2, 4


@dataclass(frozen=True)
class Episodes:
    """Episodes of one shape. Each has a row of flow numbers in `support` and in `query`, class by class."""

    tasks: Sequence[Task]
    support: np.ndarray
    query: np.ndarray

    def __len__(self) -> int:
        return len(self.tasks)

    def __getitem__(self, which: slice) -> Episodes:
        return Episodes(self.tasks[which], self.support[which], self.query[which])

    @property
    def classes(self) -> int:
        return len(self.tasks[0])

    @property
    def support_labels(self) -> np.ndarray:
        return np.arange(self.classes).repeat(self.support.shape[1] // self.classes)

    @property
    def query_labels(self) -> np.ndarray:
        return np.arange(self.classes).repeat(self.query.shape[1] // self.classes)


def attacks_in(members: Members) -> list[str]:
    return sorted(name for name in members if name != BENIGN)


def class_counts(members: Members) -> list[int]:
    """The sizes of the tasks that these classes allow."""
    return [count for count in (BINARY, FOUR_CLASS) if count <= len(members)]


def random_tasks(members: Members, classes: int, count: int, random: np.random.Generator) -> list[Task]:
    attacks = attacks_in(members)
    picks = (np.sort(random.choice(len(attacks), classes - 1, replace=False)) for _ in range(count))
    return [(BENIGN, *(attacks[each] for each in pick)) for pick in picks]


def draw_episodes(
    members: Members, tasks: Sequence[Task], shots: int, queries: int, random: np.random.Generator
) -> Episodes:
    """Support and query come from one draw without replacement. A small class lowers `queries` for all."""
    size = min(shots + queries, *map(len, members.values()))
    drawn = draw_flows(members, tasks, size, random)
    return Episodes(tasks, flatten(drawn[..., :shots]), flatten(drawn[..., shots:]))


def draw_flows(members: Members, tasks: Sequence[Task], size: int, random: np.random.Generator) -> np.ndarray:
    """(task, class, `size`)."""
    return np.array([[random.choice(members[name], size, replace=False) for name in task] for task in tasks])


def flatten(drawn: np.ndarray) -> np.ndarray:
    return drawn.reshape(len(drawn), -1)
