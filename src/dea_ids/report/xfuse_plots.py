"""The figures of one X-FuseRLSTM task."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle, product

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from dea_ids.data.columns import BENIGN
from dea_ids.evaluation.multiclass import confusion_matrix
from dea_ids.report.confusion_plot import draw_confusion, short_name
from dea_ids.report.learning_curves import draw_learning_curves
from dea_ids.report.plotting import COLOURS, log_axis
from dea_ids.studies import xfuse

Plot = tuple[str, Callable[[Figure], None], tuple[float, float]]
"""A name, what draws it, and its size."""
SHOWN_FEATURES = 10
MOST_IN_LEGEND = 24


def plots(tables: dict[str, pd.DataFrame]) -> Iterator[Plot]:
    """`tables` holds one grouping's rows of `curves`, `roc`, `confusion`, `shap` and `examples`."""
    for method in xfuse.TABLE_4:
        curves, roc = (tables[name][tables[name]["method"] == method] for name in ("curves", "roc"))
        yield f"curves-{method}", partial(draw_learning_curves, curves=curves), (7, 4.5)
        yield f"roc-{method}", partial(_draw_roc, roc=roc), (7, 4.2)
    cells = tables["confusion"][tables["confusion"]["method"] == xfuse.PROPOSED]
    yield "confusion", partial(_draw_confusion, cells=cells), (7, min(7, 3 + 0.2 * cells["true"].nunique()))
    yield "shap", partial(_draw_importance, shap=tables["shap"]), (7, 3.4)
    examples, by_size = tables["examples"], cells.groupby("true")["rows"].sum().sort_values(kind="stable")
    attacks = by_size.index[by_size.index != BENIGN].tolist()
    for kind, names in (("benign", [BENIGN]), ("attack", attacks[-1:])):
        if len(case := examples[examples["class"].isin(names)]):
            yield f"example-{kind}", partial(_draw_example, case=case), (7, 5.6)


def _draw_roc(canvas: Figure, roc: pd.DataFrame) -> None:
    axes = canvas.subplots()
    styles, lines, labels = cycle(product(["-", "--", ":"], COLOURS)), [], []
    for (name, curve), (dashes, colour) in zip(roc.groupby("class"), styles, strict=False):
        lines += axes.step(curve["fpr"], curve["tpr"], where="post", linestyle=dashes, color=colour)
        labels.append(f"{short_name(name)} ({curve['auc'].iloc[0]:.4f})")
    log_axis(axes, "x", linear_below=1e-4)
    axes.set(xlim=(0, 1), ylim=(0, 1.02), xlabel="False-positive rate", ylabel="True-positive rate")
    if 0 < len(lines) <= MOST_IN_LEGEND:
        canvas.legend(lines, labels, loc="outside right upper", title="Class (AUC)", fontsize=7)


def _draw_confusion(canvas: Figure, cells: pd.DataFrame) -> None:
    draw_confusion(canvas.subplots(), confusion_matrix(cells["true"], cells["predicted"], cells["rows"]))


def _draw_importance(canvas: Figure, shap: pd.DataFrame) -> None:
    for axes, (space, rows) in zip(canvas.subplots(1, 2), shap.groupby("space", sort=False), strict=True):
        _draw_largest(axes, rows.groupby("feature")["mean_abs_shap"].mean().rename(short_name))
        axes.set(title=str(space).capitalize(), xlabel="Mean |SHAP value|")


def _draw_example(canvas: Figure, case: pd.DataFrame) -> None:
    first = case.iloc[0]
    true, predicted = short_name(first["class"]), short_name(first["predicted"])
    canvas.suptitle(f"A row of {true}, classed as {predicted} with probability {first['probability']:.3f}")
    for panels, (_, rows) in zip(canvas.subplots(2, 2), case.groupby("space", sort=False), strict=True):
        cells = zip(rows["feature"], rows["value"], strict=True)
        rows = rows.set_axis([f"{short_name(name)} = {_shown(value)}" for name, value in cells])
        titles = {
            "shap": f"SHAP (base {rows['base_value'].iloc[0]:.2f})",
            "lime": f"LIME (R² {rows['lime_r2'].iloc[0]:.2f})",
        }
        for axes, (column, title) in zip(panels, titles.items(), strict=True):
            _draw_largest(axes, rows[column])
            axes.set_xlabel(title)


def _shown(value: str | float) -> str:
    if pd.isna(value):
        return "missing"
    try:
        return f"{float(value):.5g}"
    except ValueError:
        return short_name(value)


def _draw_largest(axes: Axes, values: pd.Series) -> None:
    largest = values.sort_values(key=abs, kind="stable").tail(SHOWN_FEATURES)
    axes.barh(range(len(largest)), largest, color=[COLOURS[int(value < 0)] for value in largest])
    axes.set_yticks(range(len(largest)), largest.index, size=7)
    axes.locator_params(axis="x", nbins=3)
