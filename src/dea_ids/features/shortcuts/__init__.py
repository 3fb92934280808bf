"""Columns from which a model could read the label without learning anything about the traffic.

Every check looks at values alone, never at a column's name.
"""

import pandas as pd

from dea_ids.features.shortcuts.checks import Check
from dea_ids.features.shortcuts.clocks import check_clocks, check_counters
from dea_ids.features.shortcuts.giveaways import check_giveaways
from dea_ids.features.shortcuts.identifiers import check_identifiers
from dea_ids.features.shortcuts.sample import Sample
from dea_ids.features.shortcuts.window_size import check_window_position, check_window_size

COLUMN_CHECKS = (
    check_window_size,
    check_window_position,
    check_clocks,
    check_counters,
    check_identifiers,
    check_giveaways,
)


def check_columns(pool: pd.DataFrame) -> list[Check]:
    """`pool` holds training rows in their order, with `label`, `family`, `file` and `row` where known."""
    sample = Sample(pool)
    return [check(sample) for check in COLUMN_CHECKS]


def shortcut_columns(pool: pd.DataFrame) -> dict[str, str]:
    """The columns that a model must not see, each with the kind of its first finding."""
    return dropped_by(check_columns(pool))


def dropped_by(checks: list[Check]) -> dict[str, str]:
    kinds: dict[str, str] = {}
    for check in checks:
        for finding in check.findings:
            if finding.drop:
                kinds.setdefault(finding.feature, finding.kind)
    return kinds
