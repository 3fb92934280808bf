"""Figure 1."""

from pathlib import Path
from typing import Any

from dea_ids.report.graph_plot import arrange, draw_graph
from dea_ids.report.plotting import figure
from dea_ids.workflow.graph import rule_graph


def draw_figure(config: dict[str, Any], figures: list[Path]) -> None:
    drawing = arrange(rule_graph("paper", config, hidden=("graph_figure",)))
    # The figure shows no data, so it needs no mark for the demo's.
    with figure(*figures, synthetic=False, size=drawing.size) as canvas:
        draw_graph(canvas, drawing)
