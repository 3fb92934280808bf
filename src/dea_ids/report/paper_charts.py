"""The report's charts of drift and of the sweeps. Published figures are hollow diamonds in every one."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from dea_ids.report.paper_blocks import paper_table
from dea_ids.report.paper_names import ROWS
from dea_ids.report.plotting import COLOURS, PUBLISHED, log_axis

STABLE, DRIFTED = COLOURS[0], COLOURS[1]
HOLLOW: dict[str, Any] = {"marker": "D", "markersize": 4, "markerfacecolor": "white"}
SMALLEST_FPR = 1e-3
"""Below this the FPR axis is linear, so that it has a place for no false alarm."""
QUANTILES = np.linspace(0, 1, 501)
LONGEST_LABEL = 30


@dataclass(frozen=True)
class Sweep:
    column: str
    label: str
    is_ordered: bool = True


SWEEPS = {
    2: Sweep("ks_threshold", "KS threshold"),
    25: Sweep("calibration_rows", "Benign calibration rows"),
    26: Sweep("contamination", "Share of attacks among the calibration rows"),
    27: Sweep("pool_seed", "Seed of the pools", is_ordered=False),
}


def draw_drift(canvas: Figure, drift: pd.DataFrame, threshold: float) -> None:
    ranked = drift.sort_values("ks", kind="stable", ignore_index=True)
    axes = canvas.subplots()
    for is_stable, rows in ranked.groupby("stable"):
        colour, label = (STABLE, "stable") if is_stable else (DRIFTED, "drifted")
        axes.barh(rows.index, rows["ks"], 0.7, color=colour, label=f"{label} ({len(rows)})")
    printed = pd.concat([paper_table(number).frame() for number in (1, 11)]).set_index("feature")["ks"]
    if (marks := ranked["feature"].map(printed).dropna()).size:
        axes.plot(
            marks, marks.index, linestyle="", color=PUBLISHED, label="published", clip_on=False, **HOLLOW
        )
    axes.axvline(threshold, color="black", linewidth=0.8, linestyle=":", label=f"threshold {threshold:g}")
    axes.set_yticks(ranked.index, [name[:LONGEST_LABEL] for name in ranked["feature"]], size=8)
    axes.set(xlim=(0, 1), ylim=(-0.7, len(ranked) - 0.3), xlabel="KS statistic")
    axes.legend(loc="lower right")


def draw_distributions(canvas: Figure, source: pd.DataFrame, target: pd.DataFrame) -> None:
    """The cumulative distribution of each column on both networks."""
    panels = canvas.subplots(-(-source.shape[1] // 2), 2, sharey=True, squeeze=False).ravel()
    for axes, name in zip(panels, source, strict=False):
        curves = [np.quantile(rows[name], QUANTILES, method="inverted_cdf") for rows in (source, target)]
        for label, colour, curve in zip(("source", "target"), (COLOURS[6], COLOURS[2]), curves, strict=True):
            axes.step(curve, QUANTILES, where="post", color=colour, label=label)
        positive = np.concatenate(curves)[np.concatenate(curves) > 0]
        if positive.size and positive.max() > 100 * np.median(positive):
            low, high = np.floor(np.log10(np.quantile(positive, [0.05, 1])))
            log_axis(axes, "x", linear_below=10**low)
            axes.set_xticks([0, 10 ** ((low + high) // 2), 10**high])
        else:
            axes.xaxis.set_major_locator(MaxNLocator(3))
        axes.set_title(str(name)[:LONGEST_LABEL], size=9)
    for axes in panels[source.shape[1] :]:
        axes.remove()
    canvas.supylabel("Share of benign rows at or below", size=9)
    canvas.legend(*panels[0].get_legend_handles_labels(), loc="outside upper center", ncols=2)


def draw_sweep(canvas: Figure, number: int, table: pd.DataFrame) -> None:
    sweep = SWEEPS[number]
    measured, printed = (each.dropna(subset=sweep.column) for each in (table, paper_table(number).frame()))
    seeds = list(dict.fromkeys([*measured[sweep.column], *printed[sweep.column]]))
    panels = _panels(canvas, sweep.label)
    for label, rows, style in (
        ("measured", measured, {"color": COLOURS[0], "marker": "o", "linestyle": "-"}),
        ("published", printed, {"color": PUBLISHED, "linestyle": "--", "linewidth": 1, **HOLLOW}),
    ):
        rows = rows.sort_values(sweep.column)
        across = rows[sweep.column] if sweep.is_ordered else rows[sweep.column].map(seeds.index)
        for metric, axes in panels.items():
            axes.plot(
                across, rows[metric], label=label, **style | ({} if sweep.is_ordered else {"linestyle": ""})
            )
    if not sweep.is_ordered:
        panels["f1"].set_xticks(range(len(seeds)), [f"{seed:.0f}" for seed in seeds])
    elif sweep.column == "calibration_rows":
        log_axis(panels["f1"], "x")
    _finish(canvas, panels)


def draw_fewshot_sweep(canvas: Figure, table3: pd.DataFrame, fits: pd.DataFrame) -> None:
    panels, printed = _panels(canvas, "Labelled target rows"), paper_table(3).frame()
    for setup, colour in (("fewshot_stable", COLOURS[0]), ("fewshot", COLOURS[1])):
        seeds = fits[fits["setup"] == setup]
        for metric, axes in panels.items():
            mean = f"{setup}_{metric}_mean"
            axes.plot(seeds["shots"], seeds[metric], ".", color=colour, alpha=0.3)
            axes.plot(table3["shots"], table3[mean], "o-", color=colour, label=ROWS[setup])
            axes.plot(
                printed["shots"], printed[mean], "--", color=colour, linewidth=1, label="published", **HOLLOW
            )
    log_axis(panels["f1"], "x")
    _finish(canvas, panels)


def _panels(canvas: Figure, label: str) -> dict[str, Axes]:
    fpr, f1 = canvas.subplots(2, sharex=True, height_ratios=(3, 2))
    log_axis(fpr, "y", linear_below=SMALLEST_FPR)
    fpr.set(ylabel="False-positive rate", ylim=(-SMALLEST_FPR / 4, 1.4), yticks=[0, 0.001, 0.01, 0.1, 1])
    f1.set(ylabel="F1", xlabel=label)
    f1.ticklabel_format(axis="y", useOffset=False)
    return {"fpr": fpr, "f1": f1}


def _finish(canvas: Figure, panels: dict[str, Axes]) -> None:
    for axes in panels.values():
        axes.grid(axis="y", color="#e5e8ec")
    canvas.legend(*panels["fpr"].get_legend_handles_labels(), loc="outside upper center", ncols=2)
