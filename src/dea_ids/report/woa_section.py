"""The WOA study's figures, and its section of the report."""

from collections.abc import Iterator
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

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

PAPER = "woa-boosting"
SMALL_LOSS = 0.01
SHOWN = {"woa_xgboost": "WOA and XGBoost", "woa_lightgbm": "WOA and LightGBM"}
STAGES = {"stage1": "stage 1", "stage2_flat": "stage 2", "end_to_end_flat": "end to end"}
METHOD = (
    "Whales search for a subset of the features that scores high on AUC and macro-F1 and is small. Stage 1 "
    "then tells attacks from benign rows, and stage 2 names the attack: at once (flat), or its family first "
    "(hierarchical). Each data set has a search of its own, on its training rows."
)


def draw(tables: dict[str, pd.DataFrame], folder: Path, synthetic: bool) -> None:
    convergence, classes, cells = tables["convergence"], tables["classes"], tables["confusion"]
    if len(convergence):
        save_figure(folder, "convergence", lambda canvas: _draw_convergence(canvas, convergence), synthetic)
    compared = classes["method"].isin(["xgboost", "lightgbm", *SHOWN, "woa_xgboost_reweighted"])
    save_class_f1(folder, classes[compared & (classes["stage"] == "end_to_end_flat")], synthetic)
    for method, title in SHOWN.items():
        for stage, stage_title in STAGES.items():
            own = cells[(cells["method"] == method) & (cells["stage"] == stage)]
            save_confusion(folder, f"confusion-{method}-{stage}", f"{title}, {stage_title}", own, synthetic)


def _draw_convergence(canvas: Figure, convergence: pd.DataFrame) -> None:
    axes = canvas.subplots()
    for name, label in (("woa", "Whale search (a dot an iteration)"), ("random", "Random search")):
        axes.plot(convergence["evaluations"], convergence[name], marker=".", label=label)
    axes.set(xlabel="Subsets scored", ylabel="Best fitness so far")
    axes.ticklabel_format(useOffset=False)
    axes.legend()


def section(runs: list[StudyRun], cross_domain: pd.DataFrame | None) -> ReportSection:
    paper = published(PAPER)
    blocks: list[Block] = [
        Text(text=METHOD),
        *(block for run in runs for block in _details(run)),
        *cross_domain_blocks(cross_domain, "WOA"),
        Heading(text="The paper's figures"),
        *(paper.block(name, folded=True) for name in ("search", "full", "savings")),
        paper.block("literature"),
    ]
    return ReportSection(title="WOA boosting", verdict=_verdict(runs), blocks=blocks, data=data_notes(runs))


def _verdict(runs: list[StudyRun]) -> list[Block]:
    rows, sentences = [], []
    for run in runs:
        result = run.tables["summary"].query("stage == 'end_to_end_flat'").set_index("method")
        full, kept = result.loc[["xgboost", "woa_xgboost"], "n_features"]
        before, after, by_chance = result.loc[["xgboost", "woa_xgboost", "random_xgboost"], "macro_f1"]
        rows.append((run.name, full, kept, before, after, by_chance))
        if not kept:
            sentences.append(f"On {run.name}, no feature was selected.")
            continue
        warning = f", a loss of more than {SMALL_LOSS}" * bool(before - after > SMALL_LOSS)
        sentences.append(
            f"On {run.name}, WOA removes {1 - kept / full:.0%} of the features, "
            f"and macro-F1 changes by {after - before:+.3f}{warning}."
        )
    columns = ["data", "features", "kept", "with all", "with WOA", "with random search"]
    table = Table.of(pd.DataFrame(rows, columns=columns), "XGBoost's macro-F1, end to end")
    return [Text(text=" ".join(sentences)), table]


def _details(run: StudyRun) -> Iterator[Block]:
    tables, paper = run.tables, published(PAPER)
    summary, features, classes = tables["summary"], tables["features"], tables["classes"]
    yield from run.opening()
    yield Text(
        text=f"WOA kept: {', '.join(features['feature'][features['woa']]) or 'nothing'}. "
        f"Of the {len(features)} features, {features['constant'].sum()} are constant in the training rows, "
        f"and {features['core'].sum()} hold so much of a full model's gain that no search may drop them."
    )
    yield measured(
        tables["search"],
        "The whale search, and a random search with as many evaluations",
        note="Both start at the features with the most gain. An evaluation scores one distinct subset. "
        "It takes a fit for each fold, until it falls behind.",
    )
    yield from run.images({"convergence": "Convergence, on training rows."})
    yield _results(summary, "stage1", "Stage 1: benign or attack", "detection_rate", "fpr")
    yield paper.block("stage1", folded=True)
    yield _results(summary, "stage2", "Stage 2 alone, on all attack rows", "weighted_f1", "worst_f1")
    yield paper.block("stage2", folded=True)
    yield _results(
        summary, "end_to_end", "End to end: stage 1's misses and false alarms count", "worst_f1", "fpr"
    )
    yield from run.images({"class_f1": "F1 of each class, end to end with the flat stage 2."})
    for stage in ("stage2_flat", "stage2_hierarchical", "end_to_end_flat"):
        if len(own := classes[classes["stage"] == stage]):
            yield class_f1_block(own, f"F1 of each class: {stage.replace('_', ' ')}")
    yield from run.images(
        {f"confusion-{method}-stage2_flat": f"{title}: stage 2 alone." for method, title in SHOWN.items()}
        | {"confusion-woa_xgboost-end_to_end_flat": "End to end. The first column holds stage 1's misses."}
    )
    yield measured(tables["cost"], "Cost on one core", note="CPU time of this machine; sizes of the trees.")
    yield measured(tables["tuning"], "Tuning, cross-validated on training rows", folded=True)


def _results(summary: pd.DataFrame, stage: str, caption: str, *metrics: str) -> Block:
    rows = summary[summary["stage"].str.startswith(stage)]
    if rows["reason"].notna().all():
        return Text(text=f"{caption}. No result: {rows['reason'].iloc[0]}.", tone="note")
    keys = ["method"] if stage == "stage1" else ["method", "stage 2"]
    rows = rows.assign(**{"stage 2": rows["stage"].str.removeprefix(f"{stage}_")})
    return measured(rows, caption, *keys, "n_features", "accuracy", "macro_f1", *metrics)
