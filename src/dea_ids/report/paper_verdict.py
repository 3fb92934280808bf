"""The paper's headline on this run's data: false alarms, recall by family, and the families missed."""

from collections.abc import Mapping

import pandas as pd

from dea_ids.data.columns import BENIGN
from dea_ids.errors import some_of
from dea_ids.evaluation.metrics import threshold_metrics
from dea_ids.report.cells import percent
from dea_ids.report.paper_blocks import paper_table
from dea_ids.report.paper_names import FAMILY_SUMMARIES
from dea_ids.report.section import Bar, Bars, Block, Text, Tile, Tiles

METHOD = "fewshot_stable"
MISSED_BELOW = 0.5


def verdict(tables: Mapping[int, pd.DataFrame], fpr_budget: float) -> list[Block]:
    counts = tables[5].set_index("setup").to_dict("index")[METHOD]
    if pd.isna(counts["fp"]):
        text = f"The paper's method, FewShot_Stable, could not be fitted: {counts['reason']}."
        return [Text(text=text, tone="warning")]
    tn, fp, fn, tp = (int(counts[name]) for name in ("tn", "fp", "fn", "tp"))
    metrics = threshold_metrics(tn, fp, fn, tp)
    opening = f"The paper's method, FewShot_Stable, {_on_benign(tables[4])}"
    false_alarms = _false_alarms(metrics, fp, fp + tn, fpr_budget)
    families = tables[16].set_index("family").drop([BENIGN, *FAMILY_SUMMARIES], errors="ignore")
    if families.empty:
        unknown = "The test rows hold no attacks, so what it catches is unknown."
        return [Text(text=f"{opening} {unknown}"), Tiles(tiles=[false_alarms])]
    missed = families[METHOD][families[METHOD] < MISSED_BELOW].sort_values()
    listed = some_of(f"{family} ({percent(recall)} caught)" for family, recall in missed.items())
    on_attacks = (
        f"It misses most of {listed}." if listed else "It catches at least half of every attack family."
    )
    tiles = [
        false_alarms,
        Tile(
            label="Macro recall",
            value=percent(families[METHOD].mean()),
            detail=f"Each family counts alike. Of all attack rows, {percent(metrics['recall'])} are caught.",
        ),
        Tile(
            label="Families missed",
            value=f"{len(missed)} of {len(families)}",
            detail=f"Recall below {MISSED_BELOW:.0%}" + (f": {some_of(missed.index)}." if listed else "."),
            tone="warning" if listed else "plain",
        ),
        Tile(
            label="F1",
            value=f"{metrics['f1']:.3f}",
            detail=f"Flagging every row would score {threshold_metrics(0, tn + fp, 0, tp + fn)['f1']:.3f}.",
        ),
    ]
    return [Text(text=f"{opening} {on_attacks}"), Tiles(tiles=tiles), _recall_bars(families)]


def _on_benign(table4: pd.DataFrame) -> str:
    measured, printed = (table.set_index("setup")["fpr"] for table in (table4, paper_table(4).frame()))
    if pd.isna(measured[METHOD]):
        return "has no measured false-alarm rate: the test rows hold no benign traffic."
    text = f"flags {percent(measured[METHOD])} of the target's benign test rows"
    if pd.isna(measured["baseline"]):
        return f"{text}."
    return (
        f"{text}, and the unadapted baseline {percent(measured['baseline'])} "
        f"(on its own data, the paper prints {printed[METHOD]:.2%} and {printed['baseline']:.1%})."
    )


def _false_alarms(metrics: Mapping[str, float], alarms: int, benign: int, budget: float) -> Tile:
    if not benign:
        return Tile(label="False alarms", value="unknown", detail="No benign test rows.", tone="warning")
    interval = f"95% interval {percent(metrics['fpr_low'])} to {percent(metrics['fpr_high'])}"
    over = metrics["fpr"] > budget
    return Tile(
        label="False alarms",
        value=percent(metrics["fpr"]),
        detail=f"{interval}; {alarms:,} of {benign:,} benign rows."
        + f" Over the budget of {100 * budget:g}%." * over,
        tone="warning" if over else "plain",
    )


def _recall_bars(families: pd.DataFrame) -> Bars:
    printed = paper_table(16).frame().set_index("family")[METHOD]
    bars = [
        Bar(
            label=family,
            share=recall,
            detail=f"{rows:,.0f} rows",
            published=printed.get(family),
            tone="warning" if recall < MISSED_BELOW else "plain",
        )
        for family, rows, recall in families.sort_values(METHOD, kind="stable")[["n", METHOD]].itertuples()
    ]
    has_published = any(bar.published is not None for bar in bars)
    return Bars(
        caption="Recall by family" + " (◇ is the paper's figure, on its own data)" * has_published, bars=bars
    )
