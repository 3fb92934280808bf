import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from detector_support import fit_detector, pool_settings

from dea_ids.config.detector import Detector as Settings
from dea_ids.config.settings import Settings as AllSettings
from dea_ids.data.reference import DataReference
from dea_ids.data.window_pool import WindowPool
from dea_ids.jobs import comparison, comparison_report, pools, window_pools
from dea_ids.studies import paper
from dea_ids.studies.comparison_plan import PARTS, WITH_SOURCE
from dea_ids.studies.label_budget import is_benign, labelled_draw, trusted_draw

QUICK = {"repeats": 2, "label_counts": [50], "trees": 10, "folds": 2, "benign_kinds": 3}
COLUMNS = "method windows labels fpr_budget fpr fpr_low fpr_high macro_recall worst_recall".split()  # noqa: SIM905


def compare(folder, train, test, source=None):
    settings, every = Settings(**QUICK), AllSettings(xgboost={"n_estimators": 10})
    fit_detector(train, folder, "all", source=source, **QUICK)
    fitted = [folder / "published.parquet", folder / "equal.parquet"]
    tested = [folder / "published_test.parquet", folder / "equal_test.parquet"]
    window_pools.draw_test(DataReference(location=str(test)), fitted[1], pool_settings(settings), *tested)
    sources = []
    if source:
        sources, reference = (
            [folder / "source.parquet", folder / "paper.parquet"],
            DataReference(location=str(source)),
        )
        pools.find_common_features(reference, DataReference(location=str(train)), folder / "pairing.json")
        pools.draw_pool(reference, folder / "pairing.json", "source", 1000, 0, sources[1])
    experiments, budgets = paper.configurations(every) | paper.baselines(every), [0.01, 0.001]
    for part in PARTS:
        comparison.fit_part(part, *fitted, settings, budgets, experiments, 300, 0, folder / part, *sources)
    models, metrics = [folder / part for part in PARTS], folder / "metrics.json"
    comparison.evaluate_all(models, folder / "detector", *tested, settings, budgets, metrics)
    tables = [folder / f"{name}.csv" for name in ("comparison", "details", "by_labels", "left_out")]
    charts = [folder / "chart.png"], [folder / "labels.png"]
    comparison_report.write(
        metrics, folder / "detector", fitted[1], 300, True, *tables, *charts, folder / "page.json"
    )
    return pd.read_csv(tables[0], dtype={"labels": str})


@pytest.fixture(scope="module")
def folder(small_demo, tmp_path_factory):
    made = tmp_path_factory.mktemp("comparison")
    compare(made, small_demo / "target/train", small_demo / "target/test", small_demo / "source")
    return made


def test_every_method_has_a_row_for_each_setting(folder):
    table = pd.read_csv(folder / "comparison.csv", dtype={"labels": str})
    assert list(table.columns[:9]) == COLUMNS
    assert not table.duplicated(COLUMNS[:4]).any()
    counts = table["method"].value_counts()
    assert counts.drop(["family_aware", "family_aware_sustained"]).to_dict() == dict.fromkeys(
        (*WITH_SOURCE, "target_only", "target_only_audited", "number_rule"), 8
    )
    assert counts["family_aware"] == 12 and set(table["labels"]) == {"0", "300", "all"}
    assert table["fpr"].between(table["fpr_low"], table["fpr_high"]).all()
    np.testing.assert_allclose(table["macro_recall"], table.iloc[:, 9:].mean(axis=1))
    np.testing.assert_allclose(table["worst_recall"], table.iloc[:, 9:].min(axis=1))


def test_the_number_rule_is_perfect_on_floods_until_the_windows_are_equal(folder):
    rule = pd.read_csv(folder / "comparison.csv").query("method == 'number_rule'").groupby("windows").first()
    assert rule.loc["published", ["fpr", "ARP_Spoofing", "TCP_IP-DoS"]].tolist() == [0, 0, 1]
    assert rule.loc["equal", "fpr"] == 1


def test_each_family_is_left_out_once_and_labels_run_from_none_to_all(folder):
    assert len(set(pd.read_csv(folder / "left_out.csv").dropna()["family"])) == 7
    assert list(pd.read_csv(folder / "by_labels.csv")["labels"].unique()) == ["0", "50", "300", "all"]


def test_labels_are_drawn_at_the_mix_of_the_files_and_not_of_the_pool(folder):
    pool = WindowPool.read(folder / "equal.parquet")
    natural = pool.note["class_windows"] | {"TCP_IP-DoS-UDP": 10**7}
    drawn = labelled_draw(replace(pool, note=pool.note | {"class_windows": natural}), 30, 0)
    assert pool.rows.filter(drawn)["label"].to_pylist() == ["TCP_IP-DoS-UDP"] * 30
    trusted = trusted_draw(pool, 70, 0)
    assert trusted.sum() == 70 and is_benign(pool)[trusted].all()


def test_benign_traffic_alone_is_compared_without_a_recall(small_demo, tmp_path):
    table = compare(
        tmp_path, *(small_demo / f"target/{side}/Benign_{side}.pcap.csv" for side in ("train", "test"))
    )
    assert table["macro_recall"].isna().all() and table["fpr"].notna().all()
    assert "recall is unknown" in json.dumps(json.loads((tmp_path / "page.json").read_text())["verdict"])
