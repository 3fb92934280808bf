"""Learning curves: a column of panels for each stage of a training."""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

PANELS = {"Loss": ("_loss",), "Score": ("_accuracy", "_macro_f1")}
"""Each row of panels, and the endings of the columns that it shows."""


def draw_learning_curves(canvas: Figure, curves: pd.DataFrame) -> None:
    """`curves` is what the training loop gives, with a `stage` column if there were several."""
    stages = list(curves.groupby("stage", sort=False)) if "stage" in curves else [("", curves)]
    grid = canvas.subplots(len(PANELS), len(stages), sharex="col", squeeze=False)
    for column, (stage, curve) in zip(grid.T, stages, strict=True):
        for axes, endings in zip(column, PANELS.values(), strict=True):
            for name in (name for name in curve if str(name).endswith(endings)):
                axes.plot(curve["epoch"], curve[name], marker=".", label=str(name).replace("_", " "))
            for epoch in curve.loc[curve["kept"], "epoch"]:
                axes.axvline(epoch, color="0.6", linestyle=":", label="epoch kept")
        column[0].set_title(str(stage))
        column[-1].set_xlabel("Epoch")
        column[-1].xaxis.set_major_locator(MaxNLocator(integer=True))
    for axes, title in zip(grid[:, 0], PANELS, strict=True):
        axes.set_ylabel(title)
        axes.legend(fontsize=7)
