"""The ACAFS study's figures, and its section of the report."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from dea_ids.report.confusion_plot import short_name
from dea_ids.report.learning_curves import draw_learning_curves
from dea_ids.report.published import published
from dea_ids.report.section import Block, Heading, ReportSection, Table, Text
from dea_ids.report.study_blocks import (
    StudyRun,
    class_f1_block,
    cross_domain_blocks,
    data_notes,
    measured,
    save_class_f1,
    save_confusion,
    save_figure,
)

PAPER = "acafs"
TITLES = {
    "xgboost": "XGBoost",
    "forest": "Random forest",
    "lightgbm": "LightGBM",
    "two_stage_cnn": "Two-stage CNN",
    "tab_transformer": "TabTransformer",
}
METRICS = ("n_features", "accuracy", "macro_f1", "weighted_f1", "fpr", "rare_recall")
METHOD = (
    "Stage 1 keeps the features whose mutual information beats shuffled labels, and each class's best. Stage "
    "2 lets XGBoost choose how many of them to keep. The training rows are then capped and balanced with "
    "SMOTE-Tomek. The test rows keep their natural mix."
)


def draw(tables: dict[str, pd.DataFrame], folder: Path, synthetic: bool) -> None:
    scores, classes, cells = tables["scores"], tables["classes"], tables["confusion"]
    if len(kept := scores[scores["selected"]].sort_values("composite", kind="stable")):
        save_figure(folder, "scores", partial(_draw_scores, kept=kept), synthetic, 1.2 + 0.22 * len(kept))
    compared = ["xgboost", *(f"acafs_{name}" for name in TITLES)]
    save_class_f1(folder, classes[classes["method"].isin(compared)], synthetic)
    for name, title in TITLES.items():
        own = cells[cells["method"] == f"acafs_{name}"]
        save_confusion(folder, f"confusion-acafs_{name}", f"{title} with ACAFS", own, synthetic)
    for method, curves in tables["curves"].groupby("method"):
        save_figure(folder, f"curves-{method}", partial(draw_learning_curves, curves=curves), synthetic, 4.5)


def _draw_scores(canvas: Figure, kept: pd.DataFrame) -> None:
    axes, places = canvas.subplots(), np.arange(len(kept))
    axes.barh(places + 0.2, kept["composite"], 0.4, label="Composite mutual information (stage 1)")
    axes.barh(places - 0.2, kept["importance"], 0.4, label="XGBoost importance (stage 2)")
    axes.set_yticks(places, map(short_name, kept["feature"]))
    axes.set(xlabel="Share of the highest score", ylim=(-0.6, len(kept) - 0.4))
    canvas.legend(loc="outside upper center", ncols=2)


def section(runs: list[StudyRun], cross_domain: pd.DataFrame | None) -> ReportSection:
    paper = published(PAPER)
    blocks: list[Block] = [
        Text(text=METHOD),
        *(block for run in runs for block in _details(run)),
        *cross_domain_blocks(cross_domain, "ACAFS"),
        Heading(text="The paper's figures"),
        *(paper.block(name, folded=True) for name in ("balancing", "classes")),
        paper.block("literature"),
    ]
    return ReportSection(title="ACAFS", verdict=_verdict(runs), blocks=blocks, data=data_notes(runs))


def _verdict(runs: list[StudyRun]) -> list[Block]:
    rows, sentences = [], []
    for run in runs:
        result = run.tables["summary"].set_index("method")
        full, kept = result.loc[["xgboost", "acafs_xgboost"], "n_features"]
        f1 = result["macro_f1"]
        rows.append((run.name, full, kept, *f1[["xgboost_unbalanced", "xgboost", "acafs_xgboost"]]))
        gains = pd.Series([f1[f"acafs_{name}"] - f1[name] for name in TITLES if name in f1])
        sentences.append(
            f"On {run.name}, ACAFS keeps {kept} of {full} features, and the {len(gains)} classifiers' "
            f"macro-F1 changes by {gains.min():+.3f} to {gains.max():+.3f}."
            if kept
            else f"On {run.name}, no feature was selected."
        )
    columns = ["data", "features", "kept", "plain", "balanced", "balanced, with ACAFS"]
    return [
        Text(text=" ".join(sentences)),
        Table.of(pd.DataFrame(rows, columns=columns), "XGBoost's macro-F1"),
    ]


def _details(run: StudyRun) -> Iterator[Block]:
    yield from run.opening()
    yield from _selection(run)
    yield from _classifiers(run)
    yield from _comparisons(run)


def _selection(run: StudyRun) -> Iterator[Block]:
    tables = run.tables
    yield measured(
        tables["stages"],
        "Features after each step",
        note="The threshold is in nats. A covering feature is among some class's best, and is always kept.",
    )
    yield from run.images({"scores": "The selected features, by both stages' measures."})
    yield measured(tables["refinement"], "Stage 2, cross-validated on training rows", folded=True)
    yield measured(tables["scores"].sort_values("pool_rank", kind="stable"), "Every feature", folded=True)


def _classifiers(run: StudyRun) -> Iterator[Block]:
    tables, sizes = run.tables, run.tables["training_classes"]
    results = tables["summary"].query("experiment == 'classifiers'")
    rare = f"Rare recall is the mean over: {', '.join(sizes['class'][sizes['rare']]) or 'no class'}."
    yield measured(results, "The classifiers, without and with ACAFS", "method", *METRICS, note=rare)
    yield published(PAPER).block("classifiers", folded=True)
    yield from run.images({"class_f1": "F1 of each class."})
    classes = tables["classes"][tables["classes"]["method"].isin(results["method"])]
    yield class_f1_block(classes, "F1 of each class")
    yield measured(classes[classes["method"].str.startswith("acafs_")], "Each class with ACAFS", folded=True)
    balancing = tables["balancing"].query("method == 'acafs_xgboost'").drop(columns="method")
    yield measured(balancing, "The trees' training rows with ACAFS, through the balancing", folded=True)
    yield from run.images(
        {f"confusion-acafs_{name}": f"{TITLES[name]} with ACAFS." for name in ("xgboost", "two_stage_cnn")}
        | {f"curves-acafs_{name}": f"{title} with ACAFS: learning curves." for name, title in TITLES.items()}
    )
    if len(tables["calibration"]):
        caption = "The CNN's temperatures, and its calibration error on validation rows"
        yield measured(tables["calibration"], caption, folded=True)


def _comparisons(run: StudyRun) -> Iterator[Block]:
    tables, paper = run.tables, published(PAPER)
    classifier = TITLES[tables["ablation"]["classifier"].iloc[0]]
    judged = f"Judged by one classifier, {classifier}, with the classes capped to `acafs.sweeps.rows`."
    for name, caption, sized in (
        ("ablation", "The stages", "Global mutual information"),
        ("selectors", "Other selectors", "mRMR"),
    ):
        note = f"{judged} {sized} keeps as many features as ACAFS."
        yield measured(tables[name], caption, "method", *METRICS, note=note)
        yield paper.block(name, folded=True)
    sweeps = tables["sweeps"]
    if len(seeds := sweeps[sweeps["parameter"] == "seed"].dropna(subset="macro_f1")) > 1:
        yield Text(
            text=f"Over {len(seeds)} seeds, ACAFS keeps {seeds['n_features'].min()} to "
            f"{seeds['n_features'].max()} features, and macro-F1 is {seeds['macro_f1'].mean():.3f} with a "
            f"standard deviation of {seeds['macro_f1'].std():.3f}. Differences of that size are chance."
        )
    if len(sweeps):
        yield measured(sweeps, "The sweeps", "parameter", "value", *METRICS, note=judged, folded=True)
        yield paper.block("sweeps", folded=True)
