"""Which sections the report shows in this run, and why it leaves the others out.

A section that was asked for is an input of the page, so Snakemake brings it up to date. Any other is shown
only if the last page showed the very same file for the same data and settings.
"""

import hashlib
import json
from collections.abc import Collection
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path

from dea_ids.config.settings import Settings
from dea_ids.workflow.inputs import STUDY, Inputs

PAGE = "results/report.html"
CONTENTS = "results/report/contents.json"
CORE = {"paper": "The DEA-IDS paper's tables", "audit": "The shortcut audit", "detector": "The detector"}
STUDIES = {
    "woa": "The WOA study",
    "acafs": "The ACAFS study",
    "xfuse": "The X-FuseRLSTM study",
    "macml": "The MACML study",
}
NEEDS = {"paper": ("source", "target"), "detector": ("target",)}
PAIR_ROLES = ("source", "target", "second_target")


@dataclass
class ReportPlan:
    asked: list[str] = field(default_factory=list)
    """The files of the sections that this run builds."""
    stamps: dict[str, str] = field(default_factory=dict)
    """The file of each section that is shown, with the digest of its data and settings."""
    left_out: dict[str, str] = field(default_factory=dict)


def section_file(name: str) -> str:
    return f"results/report/sections/{name}.json"


def plan_report(
    targets: Collection[str], in_all: Collection[str], settings: Settings, inputs: Inputs
) -> ReportPlan:
    """`targets` are the command's, and `in_all` are the files of the target `all`."""
    names = {Path(target).name for target in targets}
    wants_all = names.isdisjoint(STUDIES) or not names.isdisjoint({"all", Path(PAGE).name})
    shown_before = json.loads(Path(CONTENTS).read_bytes()) if Path(CONTENTS).exists() else {}
    plan = ReportPlan()
    for name, title in (CORE | STUDIES).items():
        file, stamp = section_file(name), _stamp(name, settings, inputs)
        named = not names.isdisjoint({name, Path(file).name})
        if named if name in STUDIES else file in in_all and (named or wants_all):
            plan.asked.append(file)
        if file in plan.asked or (Path(file).exists() and shown_before.get(file) == receipt(file, stamp)):
            plan.stamps[file] = stamp
        else:
            plan.left_out[title] = _reason(name, file in in_all, inputs)
    return plan


def receipt(file: str, stamp: str) -> str:
    """What the page records of a section that it shows."""
    return hashlib.sha256(stamp.encode() + Path(file).read_bytes()).hexdigest()


def unread_keys(name: str) -> set[str]:
    """The top-level config keys that cannot change a section."""
    if name in STUDIES:
        return {"paper", "detector", *STUDIES} - {name}
    return {"studies", *STUDIES} if name == "audit" else {"dataset", "studies", *STUDIES}


def _stamp(name: str, settings: Settings, inputs: Inputs) -> str:
    read = {key: value for key, value in settings.plain().items() if key not in unread_keys(name)}
    roles = [role for role in PAIR_ROLES if inputs.has(role)]
    if "dataset" in read:
        roles += [STUDY + dataset for dataset in inputs.datasets]
    data = [inputs.raw(role, "all").reference for role in roles]
    return hashlib.sha256(ascii([version("dea-ids"), read, data]).encode()).hexdigest()[:16]


def _reason(name: str, is_in_all: bool, inputs: Inputs) -> str:
    if name in STUDIES and not inputs.datasets:
        return f"No `dataset` was named. Name one, and ask for the target `{name}`."
    if lacking := [f"`{role}`" for role in NEEDS.get(name, ()) if not inputs.has(role)]:
        return f"No {' and no '.join(lacking)} was named."
    if name in CORE and not is_in_all:
        return "The named data does not allow it."
    remedy = f"Ask for the target `{name if name in STUDIES else 'all'}`."
    if Path(section_file(name)).exists():
        return f"Its results on disk are not known to come from this data and these settings. {remedy}"
    return f"It was not asked for. {remedy}"
