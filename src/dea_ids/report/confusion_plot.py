"""Confusion matrices as figures."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from dea_ids.report.plotting import figure

LONGEST_NAME = 28
MOST_ANNOTATED = 25


def plot_confusions(matrices: Mapping[str, pd.DataFrame], *paths: Path, synthetic: bool) -> None:
    """One panel for each title and `confusion_matrix`, side by side."""
    side = min(12, 2.8 + 0.27 * max(map(len, matrices.values())))
    with figure(*paths, synthetic=synthetic, size=(side * len(matrices), side)) as canvas:
        panels = canvas.subplots(1, len(matrices), squeeze=False)[0]
        for axes, (title, matrix) in zip(panels, matrices.items(), strict=True):
            draw_confusion(axes, matrix)
            axes.set_title(title)


def draw_confusion(axes: Axes, matrix: pd.DataFrame) -> None:
    """Each cell is a percentage of its true class's rows."""
    counts = matrix.to_numpy()
    shares = 100 * counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    names = [short_name(name) for name in matrix.index]
    axes.imshow(shares, cmap="Blues", vmin=0, vmax=100)
    axes.set_xticks(range(len(names)), names, rotation=45, ha="right", rotation_mode="anchor", size=7)
    axes.set_yticks(range(len(names)), names, size=7)
    axes.set(xlabel="Predicted class (% of the true class)", ylabel="True class")
    if len(names) <= MOST_ANNOTATED:
        for row, column in np.argwhere(shares >= 0.5):
            share = shares[row, column]
            colour = "white" if share > 55 else "black"
            axes.text(column, row, f"{share:.0f}", ha="center", va="center", size=7, color=colour)


def short_name(name: object) -> str:
    text = str(name)
    return text if len(text) <= LONGEST_NAME else text[: LONGEST_NAME - 1] + "…"
