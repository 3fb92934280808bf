"""Score XGBoost's trees with NumPy, a split at a time for all rows.

On many rows and small trees this is faster than XGBoost's own walk, and it needs no import of XGBoost.
"""

import json
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

MOST_NODES = 256
"""A node's number is a byte."""
NODE_NUMBERS = list(np.arange(MOST_NODES, dtype=np.uint8))


@dataclass(frozen=True)
class _Tree:
    output: int
    splits: list[tuple[int, int, np.float32, int, int]]
    """Node, feature, threshold, left and right child; children before their parents."""
    values: np.ndarray

    def leaves(self, features: list[np.ndarray]) -> np.ndarray | np.uint8:
        """From the leaves up, each split picks between what its children picked, in byte arithmetic."""
        reached: list[Any] = NODE_NUMBERS[: len(self.values)]
        for node, feature, threshold, left, right in self.splits:
            goes_left = (features[feature] < threshold).view(np.uint8)
            goes_left *= np.subtract(reached[left], reached[right])
            goes_left += reached[right]
            reached[node] = goes_left
            # Freed at once, the children's memory is still in the cache for the next split.
            reached[left] = reached[right] = None
        return reached[0]


@dataclass(frozen=True)
class Trees:
    members: list[_Tree]

    @classmethod
    def parse(cls, document: str | bytearray) -> Self:
        """From XGBoost's JSON model, whose base score must be 0.5."""
        model = json.loads(document)["learner"]["gradient_booster"]["model"]
        members = []
        for output, tree in zip(model["tree_info"], model["trees"], strict=True):
            values = np.array(tree["split_conditions"], np.float32)
            if len(values) > MOST_NODES:
                raise ValueError("a tree is too large")
            nodes = zip(
                tree["split_indices"], values, tree["left_children"], tree["right_children"], strict=True
            )
            splits = [(node, *split) for node, split in enumerate(nodes) if split[2] >= 0]
            members.append(_Tree(output, splits[::-1], values))
        return cls(members)

    def margins(self, matrix: np.ndarray) -> np.ndarray:
        """Log-odds, a row for each output. `matrix` is finite float32, with a row for each feature."""
        features = list(np.ascontiguousarray(matrix))
        margins = np.zeros((1 + max(tree.output for tree in self.members), matrix.shape[1]), np.float32)
        for tree in self.members:
            margins[tree.output] += tree.values.take(tree.leaves(features), mode="wrap")
        return margins
