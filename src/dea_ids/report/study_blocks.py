"""What the sections of the two selection studies, WOA and ACAFS, share."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from dea_ids.errors import some_of
from dea_ids.evaluation.multiclass import confusion_matrix
from dea_ids.report.confusion_plot import plot_confusions, short_name
from dea_ids.report.plotting import figure
from dea_ids.report.section import Block, Heading, Image, Table, Text

HEADERS = {
    "n_features": "features",
    "macro_f1": "macro-F1",
    "macro_f1_std": "macro-F1, std",
    "weighted_f1": "weighted F1",
    "worst_f1": "worst F1",
    "f1": "F1",
    "fpr": "FPR",
    "support": "test rows",
    "train_seconds": "training (CPU s)",
    "batch_us_per_row": "in a batch (µs a row)",
    "single_row_ms": "one row alone (ms)",
    "size_kb": "size (kB)",
}
MARKERS = "osD^vP"


@dataclass(frozen=True)
class StudyRun:
    """One data set under one protocol."""

    name: str
    note: dict[str, Any]
    tables: dict[str, pd.DataFrame]
    figures: Path

    def opening(self) -> Iterator[Block]:
        yield Heading(text=self.name)
        if left_out := self.note["columns_left_out"]:
            yield Text(text=f"Left out as identifiers or shortcuts: {some_of(left_out, 12)}.", tone="note")
        if self.note["protocol"] == "paper":
            yield Text(
                text="Rows are split at random and every column is kept, which flatters.", tone="warning"
            )
        for note in self.tables["notes"]["note"]:
            yield Text(text=note, tone="note")

    def images(self, captions: Mapping[str, str]) -> Iterator[Block]:
        for name, caption in captions.items():
            if (png := self.figures / f"{name}.png").exists():
                yield Image.of(png, caption)


def data_notes(runs: list[StudyRun]) -> dict[str, dict[str, Any]]:
    return {f"{run.name}, training side": run.note for run in runs}


def measured(table: pd.DataFrame, caption: str, *columns: str, **options: Any) -> Table:
    """With readable headers. Where `columns` are named, the reason of a marked row is shown too."""
    if columns:
        marked = bool(table["reason"].notna().any())
        table = table[[*columns, *["reason"] * marked]]
    return Table.of(table.rename(columns=lambda name: HEADERS.get(name, _spaced(name))), caption, **options)


def _spaced(name: str) -> str:
    return name.replace("_", " ")


def class_f1_table(classes: pd.DataFrame) -> pd.DataFrame:
    """A row for each class that has test rows, and a column for each method."""
    tested = classes[classes["support"] > 0]
    f1 = tested.pivot(index="class", columns="method", values="f1")
    return f1.loc[tested["class"].unique(), tested["method"].unique()]


def class_f1_block(classes: pd.DataFrame, caption: str) -> Table:
    f1 = class_f1_table(classes)
    f1.insert(0, "test rows", classes.groupby("class")["support"].max())
    return Table.of(f1.reset_index(), caption, folded=True)


def cross_domain_blocks(table: pd.DataFrame | None, selector: str) -> Iterator[Block]:
    yield Heading(text="Across domains")
    if table is None:
        yield Text(text="Name a `source` and a `target` to add the cross-domain comparison.", tone="note")
        return
    yield measured(
        table,
        f"DEA-IDS's four configurations, each without and with {selector}",
        *("method", "shots", "n_features", "f1", "fpr", "macro_recall", "worst_recall"),
        note=f"Trained on the source and any shots, and tested on the target. {selector} runs after the "
        "stability filter where there is one. These are the paper's pools, with their shortcut columns.",
    )


def save_figure(
    folder: Path, name: str, draw: Callable[[Figure], object], synthetic: bool, height: float = 3.5
) -> None:
    with figure(*_files(folder, name), synthetic=synthetic, size=(7, height)) as canvas:
        draw(canvas)


def save_confusion(folder: Path, name: str, title: str, cells: pd.DataFrame, synthetic: bool) -> None:
    """A result that was marked has no cells, and gets no figure."""
    if len(cells):
        matrix = confusion_matrix(cells["true"], cells["predicted"], cells["rows"])
        plot_confusions({title: matrix}, *_files(folder, name), synthetic=synthetic)


def save_class_f1(folder: Path, classes: pd.DataFrame, synthetic: bool) -> None:
    def draw(canvas: Figure) -> None:
        axes, places = canvas.subplots(), np.arange(len(f1))
        for method, marker, shift in zip(f1, MARKERS, np.linspace(-0.25, 0.25, f1.shape[1]), strict=False):
            axes.plot(f1[method], places + shift, marker, markersize=4, label=method)
        axes.set_yticks(places, map(short_name, f1.index))
        axes.set_yticks(places[1:] - 0.5, minor=True)
        axes.tick_params(axis="y", which="both", length=0)
        axes.grid(axis="y", which="minor", color="0.9")
        axes.set(xlabel="F1 on the test rows", xlim=(-0.02, 1.02), ylim=(len(f1) - 0.5, -0.5))
        canvas.legend(loc="outside upper center", ncols=3)

    if len(classes):
        f1 = class_f1_table(classes)
        save_figure(folder, "class_f1", draw, synthetic, height=1.5 + 0.3 * len(f1))


def _files(folder: Path, name: str) -> tuple[Path, Path]:
    return folder / f"{name}.png", folder / f"{name}.pdf"
