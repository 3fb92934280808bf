"""The detector's section of the report."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from dea_ids.data.columns import BENIGN
from dea_ids.detector import card
from dea_ids.detector.detector import Detector
from dea_ids.report.cells import percent
from dea_ids.report.comparison_charts import NAMES, WINDOWS
from dea_ids.report.comparison_tables import Comparison
from dea_ids.report.section import Bar, Bars, Block, Heading, Image, ReportSection, Table, Text, Tile, Tiles
from dea_ids.studies.comparison_plan import ALL

HEADINGS = {
    "method": "Method",
    "windows": "Windows",
    "labels": "Labels",
    "fpr_budget": "Budget",
    "fpr": "FPR",
    "fpr_low": "FPR, low",
    "fpr_high": "FPR, high",
    "macro_recall": "Mean recall",
    "worst_recall": "Worst family",
    "family": "Family",
    "recall_left_out": "Recall, left out",
    "recall_seen": "Recall, trained on",
    "recall_no_labels": "Recall, no labels at all",
}
Results = Mapping[str, Any]


def detector_section(
    detector: Detector,
    results: Results,
    comparison: Comparison,
    charts: tuple[Path, Path],
    train: dict[str, Any],
) -> ReportSection:
    blocks = [
        *_how_it_was_built(detector),
        *_by_family(detector, results),
        *_compared(comparison, charts),
        Heading(text="Limits"),
        *(Text(text=limit) for limit in card.limits(detector.plan, detector.provenance)),
    ]
    return ReportSection(
        title="The detector",
        verdict=_verdict(detector, results),
        blocks=blocks,
        data={"target, training windows": train, "target, test windows": results["test"]},
    )


def _verdict(detector: Detector, results: Results) -> list[Block]:
    alert, budget = results["alert"], detector.fpr_budget
    tiles = []
    if alert["fpr"] is not None:
        interval = f"95% interval {percent(alert['fpr_low'])} to {percent(alert['fpr_high'])}"
        tone: Any = "warning" if alert["fpr"] > budget else "plain"
        detail = f"budget {card.percent(budget)}; {interval}"
        tiles.append(Tile(label="False alarms", value=percent(alert["fpr"]), detail=detail, tone=tone))
    if recalls := alert["recalls"]:
        worst, sustained = min(recalls, key=recalls.get), percent(results["sustained"]["macro_recall"])
        tiles += [
            Tile(
                label="Recall, mean over families",
                value=percent(alert["macro_recall"]),
                detail=f"{sustained} as sustained alerts",
            ),
            Tile(label="Recall, worst family", value=percent(recalls[worst]), detail=worst),
        ]
    blocks: list[Block] = [Tiles(tiles=tiles)] if tiles else []
    text = "The exported detector, `results/detector/`, on the test windows. "
    text += card.describe_windows(detector.plan)
    blocks.append(Text(text=text, tone="plain" if detector.plan.equal else "warning"))
    if not recalls:
        blocks.append(Text(text="The test windows hold no attack, so its recall is unknown.", tone="warning"))
    if not detector.calibration.alert.certified:
        blocks.append(Text(text=card.describe_threshold(detector.calibration.alert), tone="warning"))
    return blocks


def _how_it_was_built(detector: Detector) -> list[Block]:
    calibration, provenance = detector.calibration, detector.provenance
    over = (calibration.forward_rate or 0) > detector.fpr_budget
    blocks: list[Block] = [
        Heading(text="The false-alarm budget"),
        Text(text=card.describe_threshold(calibration.alert)),
        Text(text=card.describe_forward(calibration), tone="warning" if over else "plain"),
        Heading(text="What it learnt from"),
        Text(text=card.describe_source(provenance)),
    ]
    if provenance.left_out:
        caption = f"Columns that it does not read. It reads the other {len(detector.features)}"
        rows = [list(each) for each in provenance.left_out.items()]
        blocks.append(Table(caption=caption, columns=["Column", "Why"], rows=rows, folded=True))
    return blocks


def _by_family(detector: Detector, results: Results) -> list[Block]:
    alert, sustained, seen = results["alert"], results["sustained"], detector.provenance.windows
    tested = results["test"]["families"]
    rows = [[BENIGN, seen[BENIGN], tested.get(BENIGN, 0), alert["fpr"], sustained["fpr"], None]]
    rows += [
        [
            name,
            seen.get(name, 0),
            tested[name],
            recall,
            sustained["recalls"][name],
            results["named"].get(name),
        ]
        for name, recall in alert["recalls"].items()
    ]
    columns = ["Family", "Training windows", "Test windows", "Alert", "Sustained", "Family named rightly"]
    note = "The benign row is the false-alarm rate. The last column is a share of the family's alerts."
    table = Table(caption="Share of the test windows that it flags", columns=columns, rows=rows, note=note)
    bars = [Bar(label=name, share=recall) for name, recall in alert["recalls"].items()]
    return [Bars(caption="Recall of the exported detector", bars=bars), table] if bars else [table]


def _compared(comparison: Comparison, charts: tuple[Path, Path]) -> list[Block]:
    rows = comparison.at_budget()
    rows = rows.loc[
        rows["labels"].isin([0, comparison.labels, ALL]),
        ["method", "labels", "fpr", "macro_recall", "worst_recall"],
    ]
    uncertified = comparison.rows.query(
        "method == 'family_aware' and windows == @comparison.windows and certified == False"
    )
    short = ", ".join(card.percent(budget) for budget in uncertified["fpr_budget"].unique())
    note = (
        "Each threshold is set on benign training windows that the model has not seen; the Number rule has "
        "none. Intervals come from a block bootstrap of the test windows. Only the family-aware detector and "
        "'Target-only, no shortcuts' leave out clocks and window sizes. Where the audit finds those, the "
        "recall of the others would not carry over to new captures."
    ) + (f" There are too few benign windows to certify a budget of {short}." if short else "")
    caption = f"{WINDOWS[comparison.windows]}, at a budget of {card.percent(comparison.budget)}"
    blocks: list[Block] = [
        Heading(text="Beside the other methods"),
        _table(rows, caption, note=note, key_columns=2),
        _table(comparison.main(), "All of results/tables/comparison.csv", folded=True, key_columns=4),
    ]
    if comparison.families:
        curves = (
            "Recall against false alarms. A dot is where the threshold from the training windows put a method"
        )
        blocks.insert(1, Image.of(charts[0], curves))
    if len(left_out := comparison.left_out()):
        blocks += [
            Heading(text="Fewer labels, and attacks that it has not seen"),
            Image.of(charts[1], "Recall against the number of labels, within the budget"),
            _table(left_out, "Recall of each family when none of its windows is trained on"),
        ]
    return blocks


def _table(table: pd.DataFrame, caption: str, **options: Any) -> Table:
    named = table.assign(method=table["method"].map(NAMES)) if "method" in table else table
    return Table.of(named.rename(columns=HEADINGS), caption, **options)
