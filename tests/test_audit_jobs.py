import pandas as pd
import pyarrow.parquet as pq
import pytest
from detector_support import pool_settings
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier
from support import snakemake

from dea_ids.config.detector import Detector
from dea_ids.data.pools import read_note, read_pool
from dea_ids.data.reference import DataReference
from dea_ids.features.audit import DataAudit
from dea_ids.jobs import audit, study_pools, window_pools
from dea_ids.jobs.audit_windows import score_paper_models
from dea_ids.models.experiment import Experiment
from dea_ids.models.fitting import Fitted, save
from dea_ids.registry import Method
from dea_ids.report.audit_section import section
from dea_ids.report.section import ReportSection

SHORTCUTS = {"Number": "window_size", "Weight": "window_size", "IAT": "clock"}


def reference(location, side="train"):
    return DataReference(location=str(location), side=side)


@pytest.fixture(scope="module")
def found(small_demo, tmp_path_factory):
    folder = tmp_path_factory.mktemp("audit")
    for role in ("source", "target"):
        audit.examine(reference(small_demo / role), 100_000, 0, folder / f"{role}.json")
    return [folder / "source.json", folder / "target.json"]


def test_lists_the_findings_of_both_sides_and_of_the_pair(found, tmp_path):
    audit.list_shortcuts(found, tmp_path / "shortcuts.csv", tmp_path / "checks.csv")
    findings = pd.read_csv(tmp_path / "shortcuts.csv")
    assert list(findings) == ["feature", "kind", "evidence"]
    pairs = set(zip(findings["feature"], findings["kind"], strict=True))
    assert pairs >= {*SHORTCUTS.items(), ("ack_flag_number", "binary_vs_fraction")}
    assert "Rate" not in set(findings["feature"])
    statuses = pd.read_csv(tmp_path / "checks.csv").set_index(["data", "check"])["status"]
    assert statuses["source", "running counters"] == "not checked"
    assert statuses["target", "running counters"] == "passed"


def test_test_rows_that_were_trained_on_all_overlap(found, small_demo, tmp_path):
    train = reference(small_demo / "target")
    audit.count_overlap(found[1:], [train], [train], 300, 0, tmp_path / "overlap.csv")
    counts = pd.read_csv(tmp_path / "overlap.csv").sum(numeric_only=True)
    assert counts.to_dict() == {"test_rows": 300, "equal_rows": 300, "equal_without_shortcuts": 300}
    audit.write_section(found, tmp_path / "page.json", tmp_path / "overlap.csv")
    page = ReportSection.model_validate_json((tmp_path / "page.json").read_bytes())
    texts = " ".join(block.text for block in page.verdict + page.blocks if block.kind == "text")
    assert "300 of 300 test rows" in texts
    assert "equal windows: not checked" in texts


@pytest.mark.parametrize(("on_equal", "warns"), [(1.0, True), (0.011, False), (None, False)])
def test_the_verdict_blames_the_window_size_only_where_the_rate_jumps(found, on_equal, warns):
    audits = {"target": DataAudit.model_validate_json(found[1].read_bytes())}
    windows = pd.DataFrame(
        {"setup": "fewshot_stable", "windows": ["published", "equal"], "fpr": [0.01, on_equal]}
    )
    verdict = section(audits, {"target": audits["target"].checks}, None, windows).verdict
    assert any("rests on the window size" in getattr(block, "text", "") for block in verdict) == warns


@pytest.mark.parametrize(("protocol", "left_out"), [("sound", SHORTCUTS), ("paper", {})])
def test_only_sound_study_pools_lose_the_shortcuts(small_demo, tmp_path, protocol, left_out):
    train, test = tmp_path / "train.parquet", tmp_path / "test.parquet"
    study_pools.draw_train(reference(small_demo / "target"), protocol, 10_000, 0, train)
    study_pools.draw_test(reference(small_demo / "target", "test"), train, 100, 0, test)
    assert read_note(train)["columns_left_out"] == left_out
    assert SHORTCUTS.keys() - set(pq.read_schema(test).names) == left_out.keys()


def test_the_list_of_shortcuts_depends_on_no_test_file(small_demo, tmp_path):
    data = {role: small_demo / role for role in ("source", "target")}
    plan = snakemake(tmp_path, "-n", "results/audit/shortcuts.csv", **data).stdout
    assert "Benign_train.pcap.csv" in plan
    assert "_test.pcap.csv" not in plan


def test_a_model_that_reads_the_window_size_flags_all_equal_windows(small_demo, tmp_path):
    paths = {name: tmp_path / f"{name}.parquet" for name in ("published", "equal", "plain")}
    settings = pool_settings(Detector(window_packets=100))
    window_pools.draw_train(reference(small_demo / "target"), settings, paths["published"], paths["equal"])
    rows = read_pool(paths["published"])[["Number", "label", "family"]]
    rows.to_parquet(paths["plain"])
    pipeline = make_pipeline(DecisionTreeClassifier()).fit(rows[["Number"]], rows["Number"] == 9.5)
    experiment = Experiment(Method.of("tree"))
    save(Fitted(pipeline, ("Number",)), tmp_path, experiment)
    score_paper_models(
        {"rule": experiment}, [tmp_path], paths["plain"], paths["equal"], tmp_path / "rates.csv"
    )
    rates = pd.read_csv(tmp_path / "rates.csv").set_index("windows")
    assert rates["fpr"].to_dict() == rates["ARP_Spoofing"].to_dict() == {"published": 0, "equal": 1}
