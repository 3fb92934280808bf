"""One look for every figure."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib
from cycler import cycler
from matplotlib.figure import Figure

COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555", "#8c6d31"]
"""Okabe and Ito's palette, which colour-blind readers can tell apart."""
STYLE: Any = {
    "axes.prop_cycle": cycler(color=COLOURS),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "font.size": 9,
    "legend.frameon": False,
    "savefig.dpi": 150,
    # Users' labels may hold dollar signs. Log axes need a plain formatter for the same reason.
    "text.parse_math": False,
}


@contextmanager
def figure(*paths: Path, synthetic: bool, size: tuple[float, float] = (7, 4)) -> Iterator[Figure]:
    """A figure to draw on, saved to each of `paths` in the format of its suffix."""
    with matplotlib.rc_context(STYLE):
        canvas = Figure(figsize=size, layout="constrained")
        yield canvas
        if synthetic:
            canvas.supxlabel(
                "Synthetic data: simulated traffic", x=0.99, ha="right", size=8, color=COLOURS[1]
            )
        for path in paths:
            canvas.savefig(path, metadata={"CreationDate": None} if path.suffix == ".pdf" else None)
