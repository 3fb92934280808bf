"""What a check of the audit returns."""

from dataclasses import dataclass, field
from typing import Literal

WHOLE_ROWS = "(rows)"
"""The `feature` of a finding that is about rows, not about one column."""


@dataclass(frozen=True)
class Finding:
    feature: str
    kind: str
    evidence: str
    drop: bool = True
    """Whether the column is left out of the detector and of the sound studies."""


@dataclass(frozen=True)
class Check:
    name: str
    findings: list[Finding] = field(default_factory=list)
    not_checked: str = ""
    """Why the data does not allow the check, if it does not."""

    @property
    def status(self) -> Literal["found", "passed", "not checked"]:
        if self.findings:
            return "found"
        return "not checked" if self.not_checked else "passed"

    @property
    def detail(self) -> str:
        return ", ".join(dict.fromkeys(finding.feature for finding in self.findings)) or self.not_checked
