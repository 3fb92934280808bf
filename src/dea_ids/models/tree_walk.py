"""Score XGBoost's trees with NumPy, a split at a time for all rows.

On many rows and small trees this is faster than XGBoost's own walk, and it needs no import of XGBoost.
"""

import json
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

MOST_NODES = 256
"""Keeps a leaf's number within a byte."""


class _Feature(NamedTuple):
    values: np.ndarray
    least: float
    most: float


class _Split(NamedTuple):
    feature: int
    threshold: float
    left_leaves: np.uint8
    left: _Split | None
    right: _Split | None


@dataclass(frozen=True)
class _Tree:
    output: int
    root: _Split | None
    values: np.ndarray
    """Of the leaves, from left to right."""

    @classmethod
    def parse(cls, output: int, tree: dict[str, Any]) -> Self:
        numbers, values = np.array(tree["split_conditions"], np.float32), list[np.float32]()
        if len(numbers) > MOST_NODES:
            raise ValueError("a tree is too large")

        def below(node: int) -> _Split | None:
            if (left := tree["left_children"][node]) < 0:
                values.append(numbers[node])
                return None
            if min(left, right := tree["right_children"][node]) <= node or 2 * len(values) > len(numbers):
                raise ValueError("the nodes form no tree")
            before, of_left = len(values), below(left)
            left_leaves = np.uint8(len(values) - before)
            return _Split(
                tree["split_indices"][node], float(numbers[node]), left_leaves, of_left, below(right)
            )

        return cls(output, below(0), np.array(values))

    def leaves(self, features: list[_Feature], every_row: np.ndarray) -> np.ndarray:
        """A row's leaf is the number of leaves that it passes by. A branch without rows costs nothing."""
        passed = np.zeros(len(every_row), np.uint8)
        waiting = [(self.root, every_row, len(every_row))] if self.root else []
        while waiting:
            (feature, threshold, left_leaves, left, right), rows, count = waiting.pop()
            values, least, most = features[feature]
            if not least < threshold <= most:
                goes_right, to_right = rows, count * (threshold <= least)
            else:
                goes_right = values >= threshold
                if count < len(rows):
                    goes_right &= rows
                to_right = int(np.count_nonzero(goes_right))
            if to_right:
                passed += goes_right.view(np.uint8) * left_leaves if left else goes_right.view(np.uint8)
                if right:
                    waiting.append((right, goes_right, to_right))
            if left and to_right < count:
                waiting.append((left, rows ^ goes_right if to_right else rows, count - to_right))
        return passed


@dataclass(frozen=True)
class Trees:
    members: list[_Tree]

    @classmethod
    def parse(cls, document: str | bytearray) -> Self:
        """From XGBoost's JSON model, whose base score must be 0.5."""
        model = json.loads(document)["learner"]["gradient_booster"]["model"]
        return cls(list(map(_Tree.parse, model["tree_info"], model["trees"], strict=True)))

    def margins(self, matrix: np.ndarray) -> np.ndarray:
        """Log-odds, a row for each output. `matrix` is finite float32, with a row for each feature."""
        features = [
            _Feature(values, float(values.min(initial=np.inf)), float(values.max(initial=-np.inf)))
            for values in np.ascontiguousarray(matrix)
        ]
        every_row = np.ones(matrix.shape[1], bool)
        margins = np.zeros((1 + max(tree.output for tree in self.members), matrix.shape[1]), np.float32)
        for tree in self.members:
            margins[tree.output] += tree.values.take(tree.leaves(features, every_row), mode="wrap")
        return margins
