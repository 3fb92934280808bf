"""The audit of one data set's training rows, and of a source beside a target."""

from dataclasses import replace
from typing import Any

import pyarrow as pa
from pydantic import BaseModel

from dea_ids.data.columns import ADDED, FAMILY
from dea_ids.data.dataset import Dataset
from dea_ids.data.pools import count_values
from dea_ids.features.shortcuts import check_columns, dropped_by
from dea_ids.features.shortcuts.checks import Check, Finding
from dea_ids.features.shortcuts.clocks import COUNTERS
from dea_ids.features.shortcuts.copies import check_copies
from dea_ids.features.shortcuts.giveaways import single_column_accuracy
from dea_ids.features.shortcuts.identifiers import IDENTIFIERS
from dea_ids.features.shortcuts.processing import Form, check_processing, forms
from dea_ids.features.shortcuts.sample import Sample
from dea_ids.features.shortcuts.window_size import POSITION

STRONGEST = 8


class DataAudit(BaseModel):
    note: dict[str, Any]
    """`Dataset.summary()`, with the rows that were drawn."""
    checks: list[Check]
    kept: list[str]
    strongest: dict[str, float]
    """The columns that tell most alone, with their balanced accuracy."""
    forms: dict[str, tuple[str, Form]]
    """By quantity: each column's name, and whether it is a flag or a share."""

    @property
    def shortcuts(self) -> dict[str, str]:
        return dropped_by(self.checks)


def audit(dataset: Dataset, rows: pa.Table) -> DataAudit:
    """`rows` are drawn from `dataset`, with its features and any of its identifiers."""
    pool = rows.to_pandas()
    declared = [column.name for column in dataset.identifiers if column.name in pool]
    checks = _with_declared(check_columns(pool), declared)
    if not dataset.description.ordered:
        checks = [_without_order(check) for check in checks]
    dropped = dropped_by(checks)
    kept = [name for name in pool if name not in (*ADDED, *dropped)]
    sample = Sample(pool)
    form_of = forms(sample)
    return DataAudit(
        note=dataset.summary() | {"pool_rows": len(rows), "families": count_values(rows[FAMILY])},
        checks=[*checks, *check_copies(rows, kept)],
        kept=kept,
        strongest=dict(list(single_column_accuracy(sample).items())[:STRONGEST]),
        forms={
            each.quantity: (each.name, form_of[each.name])
            for each in dataset.features
            if each.name in form_of
        },
    )


def audit_pair(source: DataAudit, target: DataAudit) -> Check:
    common = [quantity for quantity in target.forms if quantity in source.forms]
    return check_processing(
        {target.forms[each][0]: (source.forms[each][1], target.forms[each][1]) for each in common}
    )


def _without_order(check: Check) -> Check:
    """What shows in the order of the rows can still be found, but its absence means nothing."""
    in_order = check.name in (POSITION, COUNTERS)
    return replace(check, not_checked="the rows are not known to be in capture order") if in_order else check


def _with_declared(checks: list[Check], declared: list[str]) -> list[Check]:
    """An identifier that was replaced by codes shows nothing in its values, but the description knows it."""
    found = dropped_by(checks)
    evidence = "The data set's description names it as an identifier."
    added = [Finding(name, "identifier", evidence) for name in declared if name not in found]

    def without_kept(check: Check) -> list[Finding]:
        return [each for each in check.findings if each.drop or each.feature not in declared]

    return [
        Check(check.name, without_kept(check) + added * (check.name == IDENTIFIERS), check.not_checked)
        for check in checks
    ]
