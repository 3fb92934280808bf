"""One look for every figure."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

import matplotlib
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullFormatter

from dea_ids.report.section import Image

COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555", "#8c6d31"]
"""Okabe and Ito's palette, which colour-blind readers can tell apart."""
PUBLISHED = "#6b3fa0"
"""For a paper's figures, as on the page."""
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


def image(
    caption: str, draw: Callable[[Figure], object], synthetic: bool, size: tuple[float, float] = (7, 4)
) -> Image:
    """A figure that only the report shows."""
    with TemporaryDirectory() as folder:
        png = Path(folder, "figure.png")
        with figure(png, synthetic=synthetic, size=size) as canvas:
            draw(canvas)
        return Image.of(png, caption)


def log_axis(axes: Axes, which: Literal["x", "y"], linear_below: float | None = None) -> None:
    """A log scale with plain tick labels. With `linear_below`, it has a place for zero."""
    set_scale, axis = (axes.set_xscale, axes.xaxis) if which == "x" else (axes.set_yscale, axes.yaxis)
    if linear_below is None:
        set_scale("log")
    else:
        set_scale("symlog", linthresh=linear_below, linscale=0.5)
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,g}"))
    axis.set_minor_formatter(NullFormatter())
