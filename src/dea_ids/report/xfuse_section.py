"""The X-FuseRLSTM study's section of the report."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from dea_ids.errors import some_of
from dea_ids.evaluation.multiclass import UNSEEN
from dea_ids.report.paper_names import column_name
from dea_ids.report.published import published
from dea_ids.report.section import Block, Heading, Image, ReportSection, Table, Text
from dea_ids.report.xfuse_tables import PAPER, PUBLISHED, TASK
from dea_ids.studies import xfuse

EXAMPLE = (
    "in the original features (above) and in the components (below). Blue bars speak for the predicted class."
)
CAPTIONS = {
    f"curves-{xfuse.PROPOSED}": "Learning curves of the feature extractors, and then of the residual LSTM.",
    f"roc-{xfuse.PROPOSED}": "X-FuseRLSTM's ROC curve of each class against the rest.",
    "confusion": "X-FuseRLSTM's confusion matrix.",
    "shap": "What moves X-FuseRLSTM's predictions most, with every class weighing the same.",
    "example-attack": f"One row of the commonest attack, explained {EXAMPLE}",
    "example-benign": f"One benign row, explained {EXAMPLE}",
}
NAMES = {
    xfuse.PROPOSED: "X-FuseRLSTM",
    xfuse.DNN: "X-FuseDNN",
    xfuse.BASELINE: "XGBoost",
    "xgboost_f1": "XGBoost's F1",
    "without_pca": "Without PCA",
    "n_classes": "Classes",
}
PROTOCOLS = {
    "sound": "The protocol `sound` keeps a data set's own split, or else splits it in blocks with all copies "
    "of a row on one side. It leaves out identifiers and shortcuts.",
    "paper": "The protocol `paper` splits rows at random and keeps every column, which flatters models.",
}
UNLIKE = (
    "The published figures come from the whole data sets, balanced before a random split, so their test rows "
    "include synthetic neighbours of training rows. Here only training rows are balanced."
)


@dataclass(frozen=True)
class Run:
    """One data set under one protocol."""

    name: str
    note: dict[str, Any]
    classes: pd.DataFrame
    balancing: pd.DataFrame
    figures: Path


def section(table4: pd.DataFrame, table5: pd.DataFrame, runs: list[Run]) -> ReportSection:
    protocols = " ".join(PROTOCOLS[name] for name in table4["protocol"].unique())
    weighted = (
        "Low and high bound the accuracy's 95% interval; the distinct accuracy counts copies of a row once. "
        "Recall, precision and F1 are weighted by class size. A network's time includes its extractors'."
    )
    blocks: list[Block] = [
        Text(
            text="A deep encoder and a sparse transformer read each row, PCA reduces their fused features, "
            f"and a residual LSTM or a dense network classes it. {protocols}"
        ),
        _table(table4.loc[:, ~table4.columns.str.startswith(PUBLISHED)], "Table 4, measured", note=weighted),
        published(PAPER).block(4, folded=True),
        _table(
            table5,
            "Table 5: accuracy without the PCA, and without the skip connections",
            note="One fit each, on the same extractors. Differences of a few test rows are chance.",
        ),
        published(PAPER).block(6, folded=True),
        *(block for run in runs for block in _details(run)),
    ]
    data = {f"{run.name}, training side": run.note for run in runs}
    return ReportSection(title="X-FuseRLSTM", verdict=_verdict(table4, table5), blocks=blocks, data=data)


def _verdict(table4: pd.DataFrame, table5: pd.DataFrame) -> list[Block]:
    of_all, of_distinct = _span(table5), _span(table4.pivot_table("distinct_accuracy", TASK, "method"))
    once = f" With the copies of a row counted once, it is {of_distinct} it." * (of_distinct != of_all)
    shown = table5[[*TASK, xfuse.PROPOSED, xfuse.BASELINE, PUBLISHED + xfuse.PROPOSED]]
    return [
        Text(text=f"X-FuseRLSTM's accuracy is {of_all} plain XGBoost's on the same test rows.{once}"),
        _table(shown, "Accuracy", note=UNLIKE if shown.iloc[:, -1].notna().any() else ""),
    ]


def _details(run: Run) -> Iterator[Block]:
    for grouping, classes in run.classes.groupby("grouping"):
        yield Heading(text=f"{run.name}, by {grouping}")
        if left_out := run.note.get("columns_left_out"):
            yield Text(text=f"Columns left out: {some_of(left_out, 12)}.", tone="note")
        proposed = classes[classes["method"] == xfuse.PROPOSED].drop(columns=["grouping", "method"])
        if len(unseen := proposed.loc[proposed["note"] == UNSEEN, "class"]):
            text = f"The training rows lack {some_of(unseen)}. Those test rows count as errors."
            yield Text(text=text, tone="warning")
        trees = classes[classes["method"] == xfuse.BASELINE].set_index("class")["f1"]
        yield _table(
            proposed.join(trees.rename("xgboost_f1"), on="class"), "X-FuseRLSTM by class", folded=True
        )
        balancing = run.balancing[run.balancing["grouping"] == grouping].drop(columns=["grouping", "method"])
        yield _table(balancing, "Training rows before and after balancing", folded=True)
        for name, caption in CAPTIONS.items():
            if (png := run.figures / str(grouping) / f"{name}.png").exists():
                yield Image.of(png, caption)


def _span(accuracy: pd.DataFrame) -> str:
    lead = 100 * (accuracy[xfuse.PROPOSED] - accuracy[xfuse.BASELINE])
    return " to ".join(dict.fromkeys(map(_gap, (lead.min(), lead.max()))))


def _gap(points: float) -> str:
    return f"{abs(points):.2f} points {'below' if points < 0 else 'above'}" if points else "equal to"


def _table(table: pd.DataFrame, caption: str, **options: Any) -> Table:
    table = table.dropna(axis="columns", how="all").replace({"method": NAMES})
    from_paper = [_header(name) for name in table.columns if name.startswith(PUBLISHED)]
    return Table.of(table.rename(columns=_header), caption, published_columns=from_paper, **options)


def _header(column: str) -> str:
    own = column.removeprefix(PUBLISHED)
    return (NAMES.get(own) or column_name(own)) + " (paper)" * (own != column)
