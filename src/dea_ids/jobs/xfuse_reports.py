"""The X-FuseRLSTM study's figures, tables and section."""

from pathlib import Path

import pandas as pd

from dea_ids.data.pools import read_note
from dea_ids.report import xfuse_section, xfuse_tables
from dea_ids.report.plotting import figure
from dea_ids.report.xfuse_plots import plots
from dea_ids.spreadsheet import read_csv, write_csv
from dea_ids.studies import xfuse

TEXT = ("grouping", "class", "true", "predicted", "feature", "value")


def draw(
    curves: Path, roc: Path, confusion: Path, shap: Path, examples: Path, synthetic: bool, figures: Path
) -> None:
    tables = {path.stem: read_csv(path, TEXT) for path in (curves, roc, confusion, shap, examples)}
    for grouping in tables["curves"]["grouping"].unique():
        (folder := figures / grouping).mkdir(parents=True)
        own_rows = {name: table[table["grouping"] == grouping] for name, table in tables.items()}
        for name, plot, size in plots(own_rows):
            paths = folder / f"{name}.png", folder / f"{name}.pdf"
            with figure(*paths, synthetic=synthetic, size=size) as canvas:
                plot(canvas)


def report(
    pools: list[Path],
    summaries: list[Path],
    times: list[Path],
    classes: list[Path],
    balancing: list[Path],
    figures: list[Path],
    synthetic: bool,
    table4: Path,
    table5: Path,
    section: Path,
) -> None:
    """Each list has an entry for each data set and protocol."""
    runs, scores = [], []
    for index, pool in enumerate(pools):
        dataset, protocol, note = pool.parents[1].name, pool.parent.name, read_note(pool)
        tasks = {} if synthetic else xfuse.TASKS.get(note["description"]["name"], {})
        rows = read_csv(summaries[index], TEXT).merge(read_csv(times[index], TEXT))
        data = [tasks.get(grouping, "") for grouping in rows["grouping"]]
        scores.append(rows.assign(dataset=dataset, protocol=protocol, data=data))
        tables = read_csv(classes[index], TEXT), read_csv(balancing[index], TEXT)
        runs.append(xfuse_section.Run(f"{dataset} ({protocol})", note, *tables, figures[index]))
    merged = pd.concat(scores, ignore_index=True)
    models, ablation = xfuse_tables.table4(merged), xfuse_tables.table5(merged)
    write_csv(models, table4)
    write_csv(ablation, table5)
    xfuse_section.section(models, ablation, runs).write(section)
