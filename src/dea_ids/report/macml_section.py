"""The MACML study's section of the report."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from dea_ids.errors import some_of
from dea_ids.report.macml_plots import METHODS, METRIC_NAMES
from dea_ids.report.published import published
from dea_ids.report.section import Block, Heading, Image, ReportSection, Table, Text

CAPTIONS = {
    "boxes": "The spread over binary episodes, meta-trained on the same set (the paper's Figures 8 and 9)",
    "domains": "MACML's binary episodes, by the set that it was meta-trained on (Figures 10 to 13)",
    "confusion": "MACML's confusion matrices, of four classes if three attacks are held out (Figure 16)",
    "curves": "Meta-training, scored on held-out flows of the training classes (Figures 4 and 5)",
    "umap": "UMAP of the flows' masked bytes (Figures 14 and 15)",
}
INTRODUCTION = (
    "Each episode gives a method a few labelled flows of benign traffic and of an attack that meta-training "
    "never saw, and scores it on other flows of the same classes, equally many of each. All methods get the "
    "same episodes. Prototypes is the same network, trained to classify by the nearest class mean."
)
CAUTION = (
    "An episode's flows come from the same captures. Where classes were captured on different networks or "
    "days, a method can tell the captures apart without learning the attack, and these figures prove little."
)
INTERVALS = (
    "Means over episodes, with 95% intervals. They leave out the choice of classes, captures and seed."
)


def macml_section(
    summary: pd.DataFrame,
    attacks: pd.DataFrame,
    notes: Mapping[str, dict[str, Any]],
    figures: Mapping[str, Path],
    left_out: Sequence[str],
) -> ReportSection:
    blocks: list[Block] = [Text(text=INTRODUCTION)]
    if left_out:
        blocks.append(Text(text=f"Left out, since they are not captures: {some_of(left_out)}.", tone="note"))
    if len(notes) == 1:
        advice = "Name a second set of captures under `dataset` to test across sets as well."
        blocks.append(Text(text=advice, tone="note"))
    for name, note in notes.items():
        own = summary[summary["dataset"] == name]
        blocks += [Heading(text=f"Tested on {name}"), *_classes(note), *_results(own, list(notes))]
        blocks.append(_by_attack(attacks[attacks["dataset"] == name]))
        pictures = {figures[name] / f"{stem}.png": caption for stem, caption in CAPTIONS.items()}
        blocks += [Image.of(png, caption) for png, caption in pictures.items() if png.exists()]
    paper = published("macml")
    blocks += [Heading(text="The paper's figures"), *map(paper.block, paper.tables)]
    return ReportSection(
        title="MACML",
        verdict=[_headline(summary), Text(text=CAUTION, tone="warning")],
        blocks=blocks,
        data={f"captures of {name}": note for name, note in notes.items()},
    )


def _headline(summary: pd.DataFrame) -> Table:
    within = summary[(summary["task"] == "binary") & (summary["dataset"] == summary["trained_on"])]
    table = within.pivot_table("accuracy", ["dataset", "shots"], "method", sort=False)[list(METHODS)]
    named = table.reset_index().rename(columns=METHODS | {"dataset": "Set", "shots": "Shots"})
    return Table.of(named, "Accuracy on attacks that meta-training never saw, each against benign traffic")


def _classes(note: Mapping[str, Any]) -> Iterator[Block]:
    titles = {"found": "Found", "train": "Meta-training", "validation": "Validation", "test": "Test"}
    counts = pd.DataFrame.from_dict(note["classes"], orient="index")[list(titles)].rename(columns=titles)
    small_print = "Flows with the same bytes count once, and `macml.class_flows` caps each class."
    yield Table.of(
        counts.reset_index(names="Class"), "Flows by class", note=" ".join([small_print, *note["notes"]])
    )


def _results(summary: pd.DataFrame, sets: Sequence[str]) -> Iterator[Block]:
    for (trained_on, task), rows in summary.groupby(["trained_on", "task"], sort=False):
        table = pd.DataFrame({"Shots": rows["shots"], "Method": rows["method"].map(METHODS)})
        for metric, title in METRIC_NAMES.items():
            cells = rows[[metric, f"{metric}_low", f"{metric}_high"]].to_numpy()
            table[title] = [f"{mean:.3f} ({low:.3f}–{high:.3f})" for mean, low, high in cells]
        caption = f"{str(task).capitalize()}, meta-trained on {trained_on}"
        note = f"{INTERVALS} Each row has {rows['episodes'].iloc[0]} episodes."
        yield Table.of(table, caption, note=note, folded=task != "binary")
    if "four-class" not in set(summary["task"]):
        yield Text(text="The four-class task is left out: it needs three held-out attacks.", tone="note")
    if untested := [name for name in sets if name not in set(summary["trained_on"])]:
        reason = (
            "meta-training there saw this set's test attacks, by name or by their flows, or its benign flows"
        )
        yield Text(text=f"There is no test from {some_of(untested)}: {reason}.", tone="note")


def _by_attack(attacks: pd.DataFrame) -> Table:
    table = attacks.pivot_table("f1", ["trained_on", "attack", "shots"], "method", sort=False)[list(METHODS)]
    titles = METHODS | {"trained_on": "Meta-trained on", "attack": "Attack", "shots": "Shots"}
    table = table.reset_index().sort_values(["trained_on", "attack", "shots"]).rename(columns=titles)
    return Table.of(table, "F1 for each attack (the paper's Tables 7 to 9)")
