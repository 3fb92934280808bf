"""The comparison's charts: recall against false alarms, and against the number of labels."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from dea_ids.report.comparison_tables import Comparison
from dea_ids.report.plotting import COLOURS, log_axis
from dea_ids.studies.comparison_plan import (
    ALL,
    AUDITED,
    EQUAL,
    NUMBER_RULE,
    OURS,
    PUBLISHED,
    SUSTAINED,
    TARGET_ONLY,
)

NAMES = {
    OURS: "Family-aware",
    "fewshot_stable": "FewShot_Stable",
    TARGET_ONLY: "Target-only, every column",
    "fewshot": "FewShot",
    "stable_only": "Stable-only",
    "baseline": "Baseline",
    NUMBER_RULE: "Number rule",
    AUDITED: "Target-only, no shortcuts",
    SUSTAINED: "Family-aware, sustained",
}
COLOUR = dict(zip(NAMES, COLOURS, strict=False))
WINDOWS = {PUBLISHED: "Rows as in the files", EQUAL: "Equal windows"}
LINEAR_BELOW = 1e-3
RECALL = "Recall, mean over attack families"


def draw_recall_against_fpr(canvas: Figure, comparison: Comparison) -> None:
    """A curve for each method, and a dot where the threshold from the training windows put it."""
    kinds = sorted(comparison.rows["windows"].unique(), reverse=True)
    panels = canvas.subplots(1, len(kinds), sharey=True, squeeze=False)[0]
    for axes, windows in zip(panels, kinds, strict=True):
        rows = comparison.at_budget(windows)
        rows = rows[(rows["labels"] == comparison.labels) & (rows["method"] != SUSTAINED)]
        for row in rows.dropna(subset=["fpr", "macro_recall"]).to_dict("records"):
            colour, width = COLOUR[row["method"]], 2.2 if row["method"] == OURS else 1
            if isinstance(row["curve"], list):
                axes.plot(*np.transpose(row["curve"]), color=colour, linewidth=width)
            across = [[max(0, row["fpr"] - row["fpr_low"])], [max(0, row["fpr_high"] - row["fpr"])]]
            point = {"fmt": "o", "markersize": 4, "elinewidth": 0.6, "clip_on": False}
            axes.errorbar(
                row["fpr"],
                row["macro_recall"],
                xerr=across,
                color=colour,
                label=NAMES[row["method"]],
                **point,
            )
        axes.axvline(comparison.budget, color="grey", linestyle=":", linewidth=1)
        log_axis(axes, "x", LINEAR_BELOW)
        title = f"{WINDOWS[windows]}, {comparison.labels:,} labels"
        axes.set(xlim=(0, 1), ylim=(0, 1.02), xlabel="False-positive rate (dotted: the budget)", title=title)
    panels[0].set_ylabel(RECALL)
    _legend(panels[-1])


def draw_recall_against_labels(canvas: Figure, comparison: Comparison) -> None:
    table, axes = comparison.by_labels().dropna(subset="macro_recall"), canvas.subplots()
    steps = list(pd.unique(table["labels"]))
    for method in (OURS, AUDITED):
        rows = table[table["method"] == method]
        places = [steps.index(labels) for labels in rows["labels"]]
        band = rows[["macro_recall_low", "macro_recall_high"]].to_numpy(float).T
        axes.fill_between(places, *band, color=COLOUR[method], alpha=0.15, linewidth=0)
        axes.plot(places, rows["macro_recall"], "o-", color=COLOUR[method], label=NAMES[method])
        axes.plot(
            places, rows["worst_recall"], "--", color=COLOUR[method], label=f"{NAMES[method]}, worst family"
        )
    axes.set_xticks(range(len(steps)), [labels if labels == ALL else f"{labels:,}" for labels in steps])
    axes.set(ylim=(0, 1.02), xlabel="Labelled windows, besides the trusted benign ones", ylabel=RECALL)
    _legend(axes)


def _legend(axes: Axes) -> None:
    handles, names = axes.get_legend_handles_labels()
    if handles:
        axes.figure.legend(
            handles, names, loc="outside upper center", ncols=2 if len(names) <= 4 else 4, fontsize=8
        )
    else:
        axes.text(
            0.5, 0.5, "The test windows lack attacks or benign traffic", ha="center", transform=axes.transAxes
        )
