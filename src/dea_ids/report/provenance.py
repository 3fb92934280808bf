"""The report's account of what it was made from: the data, the settings and the software."""

import json
import platform
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from typing import Any

from dea_ids.config.settings import Settings
from dea_ids.errors import some_of
from dea_ids.report.section import Block, ReportSection, Table, Text

PACKAGES = (
    "dea-ids",
    "snakemake",
    "numpy",
    "scipy",
    "pandas",
    "pyarrow",
    "scikit-learn",
    "xgboost",
    "xgboost-cpu",
    "lightgbm",
    "imbalanced-learn",
    "numba",
    "torch",
    "matplotlib",
)
Note = Mapping[str, Any]


def data_section(sections: Iterable[ReportSection]) -> ReportSection:
    notes = _distinct_notes(sections)
    if not notes:
        return ReportSection(title="Data", blocks=[Text(text="No result on this page read any data.")])
    overview = Table(
        caption="What was read",
        columns=[
            "Role",
            "Recognised as",
            "Files",
            "Rows",
            "Rows drawn",
            "Rows dropped",
            "Cells without a number",
        ],
        rows=[_overview(role, note) for role, note in notes.items()],
        note="A cell without a number is empty, NaN or infinite. Only parsed rows are counted.",
    )
    details = [block for role, note in notes.items() for block in _details(role, note)]
    return ReportSection(title="Data", blocks=[overview, *_families(notes), *details])


def settings_section(settings: Settings) -> ReportSection:
    given, defaults = dict(_flatten(settings.plain())), dict(_flatten(Settings().plain()))
    changed = [[key, value, defaults.get(key)] for key, value in given.items() if value != defaults.get(key)]
    summary: Block = (
        Table(
            caption="Settings that differ from the defaults",
            columns=["Key", "Value", "Default"],
            rows=changed,
        )
        if changed
        else Text(text="Every setting has its default.")
    )
    every = Table(
        caption="Every setting", columns=["Key", "Value"], rows=list(map(list, given.items())), folded=True
    )
    software = Table(caption="Versions", columns=["Software", "Version"], rows=list(_versions()))
    return ReportSection(title="Config and versions", blocks=[summary, every, software])


def _distinct_notes(sections: Iterable[ReportSection]) -> dict[str, Note]:
    notes: dict[str, Note] = {}
    seen = []
    for section in sections:
        for role, note in section.data.items():
            content = [note.get(key) for key in ("location", "files", "rows", "pool_rows", "families")]
            if content not in seen:
                seen.append(content)
                name = role[:1].upper() + role[1:]
                notes[f"{name} ({section.title})" if name in notes else name] = note
    return notes


def _overview(role: str, note: Note) -> list[Any]:
    def total(*keys: str) -> int | None:
        return sum(sum(note[key].values()) for key in keys) if all(key in note for key in keys) else None

    files = len(note["files"]) if "files" in note else None
    counts = [
        note.get("rows"),
        note.get("pool_rows"),
        total("dropped"),
        total("missing_cells", "infinite_cells"),
    ]
    return [role, note.get("title"), files, *counts]


def _families(notes: Mapping[str, Note]) -> list[Block]:
    rows = [[role, *counted] for role, note in notes.items() for counted in note.get("families", {}).items()]
    table = Table(caption="Rows drawn, by family", columns=["Role", "Family", "Rows"], rows=rows, folded=True)
    return [table] if rows else []


def _details(role: str, note: Note) -> list[Block]:
    rows = [[name, count, "read"] for name, count in note.get("files", {}).items()]
    rows += [[name, None, f"left out: {reason}"] for name, reason in note.get("left_out", {}).items()]
    remarks = [f"From {note['location']}."] if "location" in note else []
    if "rows_before_split" in note:
        remarks.append("The files have no split of their own, so their rows count both sides.")
    remarks += [
        f"Dropped, {reason}: {count:,}." for reason, count in note.get("dropped", {}).items() if count
    ]
    if unknown := note.get("unknown_columns"):
        remarks.append(f"Columns that were not used: {some_of(unknown, 20)}.")
    columns = ["File", "Rows", "Use"]
    return [Table(caption=f"{role}: files", columns=columns, rows=rows, note=" ".join(remarks), folded=True)]


def _flatten(config: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in config.items():
        if isinstance(value, dict) and value:
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _versions() -> Iterator[list[str]]:
    yield ["Python", f"{platform.python_version()} on {platform.system()} {platform.machine()}"]
    for package in PACKAGES:
        with suppress(PackageNotFoundError):
            yield [package, version(package)]
