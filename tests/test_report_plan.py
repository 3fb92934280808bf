import json
import os
import re
from pathlib import Path

import pytest
from support import ROOT, snakemake

from dea_ids.config.settings import Settings
from dea_ids.workflow.inputs import Inputs
from dea_ids.workflow.report_plan import (
    CONTENTS,
    CORE,
    STUDIES,
    plan_report,
    receipt,
    section_file,
    unread_keys,
)

NAMED = {"source": "source.csv", "target": "target.csv", "dataset": ["flows.csv"]}


@pytest.fixture(autouse=True)
def workdir(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path(section_file("paper")).parent.mkdir(parents=True)
    for name in ("source", "target", "flows", "other"):
        Path(f"{name}.csv").write_text("a,label\n1,benign\n")


def run(*targets, in_all=CORE, **config):
    """What a run does: it builds the sections that were asked for, and the page records those it shows."""
    settings = Settings(**NAMED | config)
    plan = plan_report(targets, list(map(section_file, in_all)), settings, Inputs(settings))
    for file in plan.asked:
        Path(file).write_text(settings.model_dump_json())
    Path(CONTENTS).write_text(json.dumps({file: receipt(file, stamp) for file, stamp in plan.stamps.items()}))
    return plan


def names(files):
    return [Path(file).stem for file in files]


@pytest.mark.parametrize(
    ("targets", "built"),
    [
        ((), [*CORE]),
        (("all",), [*CORE]),
        (("results/report.html",), [*CORE]),
        (("woa",), ["woa"]),
        (("woa", "paper"), ["paper", "woa"]),
        (("all", "macml"), [*CORE, "macml"]),
        (("results/report.html", "macml"), [*CORE, "macml"]),
    ],
)
def test_the_page_builds_only_what_was_asked_for(targets, built):
    plan = run(*targets)
    assert names(plan.asked) == names(plan.stamps) == built
    assert len(plan.left_out) == len(CORE) + len(STUDIES) - len(built)


def test_sections_of_earlier_runs_stay_without_being_built_again():
    run("all")
    run("woa")
    plan = run("acafs")
    assert (names(plan.asked), names(plan.stamps)) == (["acafs"], [*CORE, "woa", "acafs"])


@pytest.mark.parametrize("change", [{"dataset": ["other.csv"]}, {"seed": 1}, {"studies": {"max_rows": 5000}}])
def test_a_study_of_other_data_or_settings_is_left_out(change):
    run("woa")
    plan = run("all", **change)
    assert names(plan.stamps) == [*CORE]
    assert "not known to come from this data" in plan.left_out[STUDIES["woa"]]


def test_a_section_is_left_out_once_its_data_file_is_replaced_by_an_older_one():
    run("all")
    os.utime("target.csv", (0, 0))
    assert names(run("woa").stamps) == ["woa"]


def test_naming_a_dataset_outdates_the_audit_alone():
    run("all", dataset=[])
    assert names(run("woa").stamps) == ["paper", "detector", "woa"]


@pytest.mark.parametrize("name", [*CORE, *STUDIES])
def test_no_stage_reads_a_key_that_its_stamp_ignores(name):
    rules = "".join(path.read_text() for path in (ROOT / "workflow/rules").rglob(f"{name}*.smk"))
    assert not set(re.findall(r"\bsettings\.(\w+)", rules)) & unread_keys(name)


def test_a_section_that_was_rebuilt_behind_the_page_is_left_out():
    run("woa")
    Path(section_file("woa")).write_text("from another run")
    assert names(run("all").stamps) == [*CORE]


def test_a_study_alone_gets_a_page_without_the_papers_tables(tmp_path):
    plan = snakemake(tmp_path, "acafs", "--dry-run").stdout
    assert re.search(r"rule report_page:\s+input: (.*)", plan)[1] == section_file("acafs")
    assert "results/tables/" not in plan


def test_the_reason_names_the_missing_data():
    plan = run("all", in_all=["audit", "detector"], source=None, dataset=[])
    assert names(plan.asked) == ["audit", "detector"]
    assert plan.left_out[CORE["paper"]] == "No `source` was named."
    assert plan.left_out[STUDIES["woa"]].startswith("No `dataset` was named.")
