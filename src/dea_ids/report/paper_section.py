"""The DEA-IDS paper's section of the report."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pandas as pd

from dea_ids.data.pairing import Pairing
from dea_ids.report import paper_charts
from dea_ids.report.cells import cell_text
from dea_ids.report.paper_blocks import PAPER, paper_table, table_blocks
from dea_ids.report.plotting import image
from dea_ids.report.published import published
from dea_ids.report.section import Block, Heading, Image, Table, Text

TOPICS = {
    "Main results": (4, 5, 16, 18, 19, 9, 12, 13),
    "Other selectors": (14, 20),
    "Other models": (6, 17, 21, 22, 23),
    "Operating points": (24,),
    "A second target": (15,),
    "The literature": (7, 8),
}
SWEEP_TABLES = (3, 2, 25, 26, 27)
CHART_SIZE = (4.4, 3.6)
DISTRIBUTIONS_SHOWN = 8
FOLDED = (11,)


@dataclass(frozen=True)
class PaperResults:
    tables: Mapping[int, pd.DataFrame]
    figures: Mapping[int, Path]
    drift: pd.DataFrame
    ks_threshold: float
    pairing: Pairing
    benign: tuple[pd.DataFrame, pd.DataFrame]
    """The benign rows of the source's and the target's training pools."""
    importance: pd.DataFrame
    spearman: float
    fewshot_fits: pd.DataFrame
    synthetic: bool


def paper_blocks(results: PaperResults) -> list[Block]:
    blocks: list[Block] = [
        Text(
            text="Rows marked “measured” come from this run. Rows marked “published”, in purple italics, are "
            f"what the paper “{published(PAPER).source}” prints for CICIoT2023 to CICIoMT2024. "
            "Rates are shares, and models alert above a score of 0.5. Intervals take rows to be independent, "
            "which neighbouring rows of a capture are not, so they may be too narrow.",
            tone="note",
        ),
        *_drift(results),
        *_shap(results),
        *_sweeps(results),
    ]
    for topic, numbers in TOPICS.items():
        if tables := _tables(results, *numbers):
            blocks += [Heading(text=topic), *tables]
        if 24 in numbers:
            blocks.append(
                Image.of(results.figures[4], "Figure 4. The ROC curve at low false-positive rates.")
            )
    caption = "Figure 1. The rules behind these tables, from Snakemake's own graph."
    return [*blocks, Heading(text="The workflow"), Image.of(results.figures[1], caption)]


def _tables(results: PaperResults, *numbers: int) -> list[Table]:
    return [
        block.model_copy(update={"caption": f"Table {number}. {block.caption}", "folded": number in FOLDED})
        for number in numbers
        if number in results.tables
        for block in table_blocks(number, results.tables[number], beside_published=True)
    ]


def _drift(results: PaperResults) -> list[Block]:
    drift, (source, target) = results.drift, results.benign
    most = drift.nlargest(DISTRIBUTIONS_SHOWN, "ks")["feature"]
    blocks: list[Block] = [
        Heading(text="Drift"),
        Text(
            text=f"{drift['stable'].sum()} of the {len(drift)} common features are stable: their KS "
            f"statistic between {len(source):,} benign source rows and {len(target):,} benign target rows "
            f"is below {results.ks_threshold:g}. Only training rows are used."
        ),
        image(
            "How far each feature's benign values differ between the networks.",
            partial(paper_charts.draw_drift, drift=drift, threshold=results.ks_threshold),
            results.synthetic,
            (CHART_SIZE[0], 1.2 + 0.135 * min(len(drift), 300)),
        ),
        image(
            "The features that drift most. KS is the largest vertical gap between the two curves.",
            partial(paper_charts.draw_distributions, source=source[most], target=target[most]),
            results.synthetic,
            (CHART_SIZE[0], 0.8 + 1.5 * -(-len(most) // 2)),
        ),
        *_tables(results, 1, 10, 11),
    ]
    if left_out := results.pairing.left_out:
        rows = list(map(list, left_out.items()))
        caption = "Columns that are not among the common features"
        blocks.append(Table(caption=caption, columns=["Column", "Why"], rows=rows, folded=True))
    return blocks


def _shap(results: PaperResults) -> list[Block]:
    ((printed,),) = published(PAPER).tables["shap_agreement"].rows
    leading = results.importance.nlargest(3, "target")["feature"]
    importance = results.importance.rename(columns=str.capitalize)
    return [
        Heading(text="SHAP"),
        Text(
            text=f"On the target, the baseline relies most on {', '.join(leading)}. The rank correlation of "
            f"feature importance between the networks is {cell_text(results.spearman, is_share=True)} "
            f"(published: {printed})."
        ),
        Image.of(results.figures[2], "Figure 2. SHAP values of the baseline on the source's training rows."),
        Image.of(
            results.figures[3], "Figure 3. SHAP values of the same model on the target's training rows."
        ),
        Table.of(importance, "The mean absolute SHAP value of every feature", folded=True),
    ]


def _sweeps(results: PaperResults) -> list[Block]:
    charts = []
    for number in SWEEP_TABLES:
        table = results.tables[number]
        caption = f"{paper_table(number).caption} (Table {number})."
        if number == 3:
            draw = partial(paper_charts.draw_fewshot_sweep, table3=table, fits=results.fewshot_fits)
            caption += " Lines are means, and faint dots are seeds."
        else:
            draw = partial(paper_charts.draw_sweep, number=number, table=table)
        if "reason" in table:
            caption += " Some points are marked: the table says why."
        charts.append(image(caption, draw, results.synthetic, CHART_SIZE))
    return [Heading(text="Sweeps"), *charts, *_tables(results, *SWEEP_TABLES)]
