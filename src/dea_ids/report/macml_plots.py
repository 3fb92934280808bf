"""The MACML study's figures of one set of captures."""

from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from dea_ids.data.columns import BENIGN, FAMILY
from dea_ids.report.confusion_plot import draw_confusion, short_name
from dea_ids.report.learning_curves import draw_learning_curves
from dea_ids.report.plotting import COLOURS, figure

METHODS = {
    "macml": "MACML",
    "prototypes": "Prototypes",
    "untrained": "No meta-training",
    "xgboost": "XGBoost",
}
METRIC_NAMES = {
    "accuracy": "Accuracy",
    "detection_rate": "Detection rate",
    "precision": "Precision",
    "specificity": "Specificity",
    "f1": "F1",
}
MARKERS = "o^sDvP"


def draw_figures(
    episodes: pd.DataFrame,
    confusion: pd.DataFrame,
    curves: pd.DataFrame,
    points: pd.DataFrame,
    folder: Path,
    synthetic: bool,
) -> None:
    """`curves`, `boxes`, `confusion`, `umap`, and with several sets `domains`: each as PNG and PDF."""
    folder.mkdir(parents=True, exist_ok=True)
    binary = episodes[episodes["task"] == "binary"]
    within = binary[binary["trained_on"] == binary["dataset"]]
    ours = binary[binary["method"] == "macml"]
    cells = confusion[confusion["method"] == "macml"]
    # Four classes where the test classes allow it, for each set that was meta-trained on.
    cells = cells[cells["task"] == cells.groupby("trained_on")["task"].transform("last")]
    panels = cells.groupby(["trained_on", "shots"], sort=False)
    plots = {
        "curves": ((7, 5), lambda canvas: _draw_curves(canvas, curves)),
        "boxes": ((7, 5), lambda canvas: _draw_boxes(canvas, within, within["method"].map(METHODS))),
        "confusion": (
            (7, 3.1 * -(-len(panels) // 2)),
            lambda canvas: _draw_confusions(canvas, dict(list(panels))),
        ),
        "umap": ((7, 4.5), lambda canvas: _draw_plane(canvas, points)),
    }
    if ours["trained_on"].nunique() > 1:
        origin = "From " + ours["trained_on"].map(short_name)
        plots["domains"] = ((7, 5), lambda canvas: _draw_boxes(canvas, ours, origin))
    for name, (size, draw) in plots.items():
        with figure(folder / f"{name}.png", folder / f"{name}.pdf", synthetic=synthetic, size=size) as canvas:
            draw(canvas)


def _draw_curves(canvas: Figure, curves: pd.DataFrame) -> None:
    draw_learning_curves(canvas, curves.assign(stage=curves["stage"].map(METHODS)))
    scores = canvas.axes[len(canvas.axes) // 2 :]
    for axes, (_, curve) in zip(scores, curves.groupby("stage", sort=False), strict=True):
        axes.plot(
            curve["epoch"], curve["validation_detection_rate"], marker=".", label="validation detection rate"
        )
    scores[0].legend()


def _draw_boxes(canvas: Figure, episodes: pd.DataFrame, series: pd.Series) -> None:
    names, shots = list(series.unique()), sorted(episodes["shots"].unique())
    colours, width = np.resize(COLOURS, len(names)), 0.8 / len(names)
    grid = canvas.subplots(2, 2, sharex=True, sharey=True)
    for axes, (metric, title) in zip(grid.flat, METRIC_NAMES.items(), strict=False):
        for place, (name, colour) in enumerate(zip(names, colours, strict=True)):
            axes.boxplot(
                [episodes.loc[(series == name) & (episodes["shots"] == each), metric] for each in shots],
                positions=np.arange(len(shots)) - 0.4 + (place + 0.5) * width,
                widths=0.8 * width,
                patch_artist=True,
                manage_ticks=False,
                boxprops={"facecolor": colour, "edgecolor": colour},
                medianprops={"color": "black"},
                flierprops={"markersize": 2, "markeredgecolor": colour},
            )
        axes.set_xticks(range(len(shots)), list(map(str, shots)))
        axes.set_title(title)
    for axes in grid[-1]:
        axes.set_xlabel("Shots")
    patches = [Patch(color=colour) for colour in colours]
    canvas.legend(patches, names, loc="outside upper center", ncols=min(4, len(names)))


def _draw_confusions(canvas: Figure, panels: dict[tuple, pd.DataFrame]) -> None:
    for place, ((trained_on, shots), cells) in enumerate(panels.items(), 1):
        order = sorted(set(cells["true"]), key=lambda name: (name != BENIGN, name))
        counts = cells.pivot_table("flows", "true", "predicted", "sum", fill_value=0)
        axes = canvas.add_subplot(-(-len(panels) // 2), 2, place)
        draw_confusion(axes, counts.reindex(index=order, columns=order, fill_value=0))
        axes.set_title(f"{shots}-shot, from {short_name(trained_on)}", size=9)


def _draw_plane(canvas: Figure, points: pd.DataFrame) -> None:
    axes, groups = canvas.subplots(), points.groupby(FAMILY, sort=False)
    looks = list(product(MARKERS, COLOURS))
    dots = []
    for number, (_, group) in enumerate(groups):
        marker, colour = looks[number % len(looks)]
        dots.append(axes.scatter(group["x"], group["y"], s=7, marker=marker, color=colour, alpha=0.7, lw=0))
    names = [short_name(name) for name, _ in groups]
    canvas.legend(dots, names, loc="outside right upper", markerscale=2, ncols=1 + len(names) // 24)
    axes.set(xlabel="UMAP 1", ylabel="UMAP 2", xticks=[], yticks=[])
