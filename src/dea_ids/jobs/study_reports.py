"""The figures and the sections of the WOA and ACAFS studies."""

from pathlib import Path
from typing import Literal

from dea_ids.data.pools import read_note
from dea_ids.jobs.study_files import read_tables
from dea_ids.report import acafs_section, woa_section
from dea_ids.report.study_blocks import StudyRun

Study = Literal["woa", "acafs"]
SECTIONS = {"woa": woa_section, "acafs": acafs_section}


def draw(study: Study, tables: list[Path], synthetic: bool, figures: Path) -> None:
    figures.mkdir()
    SECTIONS[study].draw(read_tables(tables), figures, synthetic)


def describe(
    study: Study,
    pools: list[Path],
    figures: list[Path],
    tables: list[Path],
    section: Path,
    cross_domain: Path | None = None,
) -> None:
    """Each data set and protocol has a pool, and a folder of figures with its tables beside it."""
    runs = []
    for pool, folder in zip(pools, figures, strict=True):
        note = read_note(pool)
        del note["description"]
        own = read_tables(path for path in tables if path.parent == folder.parent)
        runs.append(StudyRun(f"{pool.parents[1].name} ({pool.parent.name})", note, own, folder))
    across = read_tables([cross_domain])[cross_domain.stem] if cross_domain else None
    SECTIONS[study].section(runs, across).write(section)
