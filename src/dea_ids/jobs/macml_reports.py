"""The MACML study's tables, figures and section of the report."""

from pathlib import Path

import pandas as pd

from dea_ids.data.pools import read_note
from dea_ids.evaluation.episodes import summarise
from dea_ids.report.macml_plots import draw_figures
from dea_ids.report.macml_section import macml_section
from dea_ids.spreadsheet import read_csv, write_csv
from dea_ids.traffic.flow_bytes import PACKET_BYTES, PACKETS

NAMES = ("dataset", "trained_on", "attack", "true", "predicted", "family")
KEYS = ["dataset", "method", "trained_on", "task", "shots"]


def _read(*paths: Path) -> pd.DataFrame:
    return pd.concat([read_csv(path, NAMES) for path in paths], ignore_index=True)


def tabulate(episodes: list[Path], summary: Path, attacks: Path) -> None:
    scores = _read(*episodes)
    means = summarise(scores, KEYS)
    means.insert(2, "n_features", PACKETS * PACKET_BYTES)
    write_csv(means, summary)
    write_csv(summarise(scores[scores["task"] == "binary"], [*KEYS, "attack"]).drop(columns="task"), attacks)


def draw(
    dataset: str,
    episodes: Path,
    confusion: Path,
    curves: list[Path],
    points: Path,
    synthetic: bool,
    figures: Path,
) -> None:
    plane = _read(points)
    tables = _read(episodes), _read(confusion), _read(*curves), plane[plane["dataset"] == dataset]
    draw_figures(*tables, figures, synthetic)


def report(
    sets: list[str],
    left_out: list[str],
    tests: list[Path],
    figures: list[Path],
    summary: Path,
    attacks: Path,
    section: Path,
) -> None:
    notes = {name: read_note(test)["set"] for name, test in zip(sets, tests, strict=True)}
    folders = dict(zip(sets, figures, strict=True))
    macml_section(_read(summary), _read(attacks), notes, folders, left_out).write(section)
