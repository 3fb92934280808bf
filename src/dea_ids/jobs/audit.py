"""The audit's jobs. `examine` and `list_shortcuts` see no test row."""

from pathlib import Path

import pandas as pd
import pyarrow as pa

from dea_ids.data.columns import BENIGN, FAMILY
from dea_ids.data.dataset import Dataset
from dea_ids.data.pairing import Pairing
from dea_ids.data.pools import count_values
from dea_ids.data.reference import DataReference
from dea_ids.data.sampling import capped_sample, uniform_sample
from dea_ids.features.audit import DataAudit, audit, audit_pair
from dea_ids.features.shortcuts.checks import Check
from dea_ids.features.shortcuts.copies import overlap
from dea_ids.report.audit_section import checks_table, findings_table, section
from dea_ids.seeds import random_stream
from dea_ids.spreadsheet import read_csv, write_csv

ENOUGH_ROWS = 500
"""Of benign rows and of attack rows, for a uniform sample to do."""


def examine(data: DataReference, rows: int, seed: int, found: Path) -> None:
    dataset = data.open()
    found.write_text(audit(dataset, _draw(dataset, rows, seed)).model_dump_json(), encoding="utf-8")


def _draw(dataset: Dataset, rows: int, seed: int) -> pa.Table:
    """A uniform sample parses only the rows that it draws, but it can miss the rarer side."""
    # The times and addresses beside a capture's windows are ours, and no finding.
    columns = [*dataset.features, *(() if dataset.windowing else dataset.identifiers)]
    sample = uniform_sample(dataset, rows, random_stream(seed, "audit"), columns)
    benign = count_values(sample[FAMILY])[BENIGN]
    if dataset.tally.rows.total() > rows and min(benign, len(sample) - benign) < ENOUGH_ROWS:
        return capped_sample(dataset.batches(columns), rows, random_stream(seed, "audit"))
    return sample


def list_shortcuts(found: list[Path], shortcuts: Path, checks: Path) -> None:
    by_role = _checks(_read(found))
    findings = findings_table(by_role)
    outcome = findings["dropped"].map({True: " The column is dropped.", False: ""})
    findings["evidence"] = [
        f"{role}: {text}{end}"
        for role, text, end in zip(findings["data"], findings["evidence"], outcome, strict=True)
    ]
    write_csv(findings[["feature", "kind", "evidence"]], shortcuts)
    write_csv(statuses := checks_table(by_role), checks)
    counts = statuses["status"].value_counts()
    print(
        "Checks: " + ", ".join(f"{counts.get(each, 0)} {each}" for each in ("found", "passed", "not checked"))
    )


def count_overlap(
    found: list[Path],
    training: list[DataReference],
    tested: list[DataReference],
    rows: int,
    seed: int,
    table: Path,
) -> None:
    """A sample of the test rows, against every training row."""
    counts = []
    for (role, audited), train, test in zip(_read(found).items(), training, tested, strict=True):
        of_train, of_test = train.open(), test.open()
        paired = Pairing(common={each.name: each.quantity for each in of_train.features}, left_out={})
        sample = uniform_sample(
            of_test, rows, random_stream(seed, "audit", "test"), paired.columns_of(of_test)
        )
        sample = sample.rename_columns([*paired.common, *sample.column_names[len(paired.common) :]])
        shortcuts = [name for name in paired.common if name not in audited.kept]
        counts.append(overlap(sample, of_train.batches(), audited.kept, shortcuts))
        counts[-1].insert(0, "data", role)
    write_csv(pd.concat(counts), table)


def write_section(
    found: list[Path], page: Path, overlaps: Path | None = None, windows: Path | None = None
) -> None:
    audits = _read(found)
    tables = (read_csv(path, ("data", "family")) if path else None for path in (overlaps, windows))
    section(audits, _checks(audits), *tables).write(page)


def _read(found: list[Path]) -> dict[str, DataAudit]:
    return {path.stem: DataAudit.model_validate_json(path.read_bytes()) for path in found}


def _checks(audits: dict[str, DataAudit]) -> dict[str, list[Check]]:
    checks = {role: each.checks for role, each in audits.items()}
    if {"source", "target"} <= audits.keys():
        checks["source and target"] = [audit_pair(audits["source"], audits["target"])]
    return checks
