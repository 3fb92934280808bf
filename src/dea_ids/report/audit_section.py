"""The audit's part of the report."""

from collections.abc import Iterator, Mapping

import pandas as pd

from dea_ids.features.audit import DataAudit
from dea_ids.features.shortcuts.checks import Check
from dea_ids.report.cells import percent
from dea_ids.report.section import Block, Heading, ReportSection, Table, Text, Tile, Tiles

HEADLINE = "fewshot_stable"
REASONS = {
    "window_size": "the window size",
    "window_position": "the place in the extractor's buffer",
    "clock": "the time of capture",
    "counter": "the place in the capture",
    "identifier": "a host, a connection or a row",
    "label_copy": "the label itself",
}


def findings_table(checks: Mapping[str, list[Check]]) -> pd.DataFrame:
    """`checks` are by the role of the data that they looked at."""
    rows = [
        (role, finding.feature, finding.kind, finding.evidence, finding.drop)
        for role, of_role in checks.items()
        for check in of_role
        for finding in check.findings
    ]
    return pd.DataFrame(rows, columns=["data", "feature", "kind", "evidence", "dropped"])


def checks_table(checks: Mapping[str, list[Check]]) -> pd.DataFrame:
    rows = [
        (role, each.name, each.status, each.detail) for role, of_role in checks.items() for each in of_role
    ]
    return pd.DataFrame(rows, columns=["data", "check", "status", "detail"])


def section(
    audits: Mapping[str, DataAudit],
    checks: Mapping[str, list[Check]],
    overlap: pd.DataFrame | None,
    windows: pd.DataFrame | None,
) -> ReportSection:
    statuses = checks_table(checks)
    verdict = [*_window_verdict(windows), *_column_verdict(audits, statuses)]
    alike = findings_table(checks).groupby(["data", "kind", "evidence", "dropped"], sort=False)
    findings = (
        alike["feature"].agg(", ".join).reset_index()[["data", "feature", "kind", "evidence", "dropped"]]
    )
    findings["dropped"] = findings["dropped"].map({True: "yes", False: "no"})
    blocks: list[Block] = [
        Text(
            text="The audit reads training rows only, and judges columns by their values. Dropped columns "
            "are left out of the detector and of the sound studies. The paper's tables keep them."
        ),
        *([Table.of(findings, "Findings", folded=len(findings) > 25)] if len(findings) else []),
        Table.of(
            statuses, "Checks", note="A check that the data does not allow has not passed.", folded=True
        ),
        *_strongest(audits),
        Heading(text="On the test rows"),
        *_overlap(overlap),
        *_windows(windows),
    ]
    data = {f"{role}, rows drawn for the audit": each.note for role, each in audits.items()}
    return ReportSection(title="Audit", verdict=verdict, blocks=blocks, data=data)


def _window_verdict(windows: pd.DataFrame | None) -> Iterator[Block]:
    if windows is None:
        return
    rates = windows[windows["setup"] == HEADLINE].set_index("windows")["fpr"].dropna()
    if not {"published", "equal"} <= set(rates.index):
        return
    published, equal = rates["published"], rates["equal"]
    rests_on_size = equal > max(2 * published, published + 0.02)
    yield Tiles(
        tiles=[
            Tile(
                label="Paper's model: false alarms",
                value=percent(published),
                detail="on the rows as in the files",
            ),
            Tile(
                label="The same model and traffic",
                value=percent(equal),
                detail="with benign and attack windows of one size",
                tone="warning" if rests_on_size else "plain",
            ),
        ]
    )
    if rests_on_size:
        yield Text(
            text="The paper's false-alarm rate rests on the window size, which the data set chose by class. "
            "A sensor cannot do that.",
            tone="warning",
        )


def _column_verdict(audits: Mapping[str, DataAudit], statuses: pd.DataFrame) -> Iterator[Block]:
    by_kind: dict[str, dict[str, None]] = {}
    for each in audits.values():
        for name, kind in each.shortcuts.items():
            by_kind.setdefault(kind, {})[f"`{name}`"] = None
    found = "; ".join(f"{', '.join(names)} ({REASONS[kind]})" for kind, names in by_kind.items())
    skipped = (statuses["status"] == "not checked").sum()
    caveat = f" {skipped} of {len(statuses)} checks were not possible on this data." if skipped else ""
    if found:
        yield Text(
            text=f"Shortcuts, which the detector and the sound studies leave out: {found}.{caveat}",
            tone="warning",
        )
    else:
        yield Text(text=f"The audit found no shortcut column.{caveat}")


def _strongest(audits: Mapping[str, DataAudit]) -> Iterator[Block]:
    rows = [
        (role, name, accuracy, each.shortcuts.get(name, "kept"))
        for role, each in audits.items()
        for name, accuracy in each.strongest.items()
    ]
    if rows:
        yield Table.of(
            pd.DataFrame(rows, columns=["data", "feature", "balanced accuracy alone", "verdict"]),
            "The strongest single columns",
            note="Attack against benign, by a look-up table. Strength alone is no reason to drop a column.",
            folded=True,
        )


def _overlap(overlap: pd.DataFrame | None) -> Iterator[Block]:
    if overlap is None:
        yield Text(
            text="Overlap of training and test rows: not checked, since only a source was named.", tone="note"
        )
        return
    for role, rows in overlap.groupby("data", sort=False):
        tested, equal = rows["test_rows"].sum(), rows["equal_without_shortcuts"].sum()
        yield Text(
            text=f"{role}: {equal:,} of {tested:,} test rows ({equal / tested:.2%}) equal a training row, "
            "once shortcut columns are left out.",
            tone="warning" if equal > 0.01 * tested else "plain",
        )
    yield Table.of(overlap, "Test rows that equal a training row", folded=True)


def _windows(windows: pd.DataFrame | None) -> Iterator[Block]:
    if windows is None:
        yield Text(
            text="The paper's models on equal windows: not checked, since they need a source and a target.",
            tone="note",
        )
        return
    yield Table.of(
        windows.replace({"windows": {"published": "as in the files"}}),
        "The paper's models on the rows as in the files, and on equal windows",
        note="The models are those of Table 16, unchanged. Only the test rows are merged to one window size.",
    )
