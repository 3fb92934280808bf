"""Figure 4: ROC curves where false alarms are rare."""

from collections.abc import Mapping

import numpy as np
from matplotlib.figure import Figure

MOST_FPR = 0.1


def draw_low_fpr_curves(
    canvas: Figure, curves: Mapping[str, tuple[np.ndarray, np.ndarray]], reasons: Mapping[str, str]
) -> None:
    """`reasons` says why each setup without a curve has none."""
    axes = canvas.subplots()
    for label, (fpr, recall) in curves.items():
        shown = np.append(fpr[fpr <= MOST_FPR], MOST_FPR)
        axes.plot(shown, np.append(recall[fpr <= MOST_FPR], np.interp(MOST_FPR, fpr, recall)), label=label)
    axes.set(
        xlim=(-0.002, MOST_FPR),
        ylim=(_lowest_shown(curves), 1.005),
        xlabel="False-positive rate",
        ylabel="Recall",
        title="ROC curves on the target's test rows",
    )
    axes.grid(alpha=0.25)
    if curves:
        axes.legend(loc="lower right")
    missing = "\n".join(f"No curve for {setup}: {reason}." for setup, reason in reasons.items())
    axes.text(0.5, 0.5, missing, ha="center", va="center", transform=axes.transAxes)


def _lowest_shown(curves: Mapping[str, tuple[np.ndarray, np.ndarray]]) -> float:
    """Every curve starts at 0, and nearly all then leap: leave the leap out."""
    starts = [float(np.interp(MOST_FPR / 200, fpr, recall)) for fpr, recall in curves.values()]
    lowest = min(starts, default=0)
    return max(0, lowest - 0.2 * (1 - lowest) - 0.01)
