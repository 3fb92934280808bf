"""The SHAP summary plot of Figures 2 and 3."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from dea_ids.seeds import random_stream

FEATURES_SHOWN = 15
BINS = 60


def draw_summary(canvas: Figure, contributions: pd.DataFrame, values: pd.DataFrame, title: str) -> None:
    """A row of dots for each feature: across, its SHAP value; in colour, the rank of its own value."""
    shown = contributions.abs().mean().nlargest(FEATURES_SHOWN).index[::-1]
    axes, random = canvas.subplots(), random_stream(0, "jitter")
    for height, name in enumerate(shown):
        across = contributions[name].to_numpy()
        bins = np.digitize(across, np.histogram_bin_edges(across, BINS))
        crowding = np.bincount(bins)[bins]
        jitter = random.uniform(-0.4, 0.4, len(across)) * np.sqrt(crowding / crowding.max())
        colour = values[name].rank(pct=True)
        dots = axes.scatter(
            across, height + jitter, 6, colour, cmap="coolwarm", vmin=0, vmax=1, rasterized=True
        )
    axes.axvline(0, color="grey", linewidth=0.6)
    axes.set_yticks(range(len(shown)), list(shown))
    axes.set(xlabel="SHAP value (log-odds of an attack)", title=title)
    canvas.colorbar(dots, label="feature value", aspect=40).set_ticks([0, 1], labels=["low", "high"])
