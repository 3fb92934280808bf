"""The WOA and ACAFS studies, as a user runs them on an awkward table, and on tables that give no result."""

import json

import numpy as np
import pandas as pd
import pytest
import yaml
from neural_support import needs_deep
from support import snakemake

from dea_ids.config.acafs import Acafs
from dea_ids.config.settings import Settings
from dea_ids.config.woa import Woa
from dea_ids.errors import InputError
from dea_ids.evaluation.multiclass import UNSEEN
from dea_ids.features.encoding import Encoder
from dea_ids.jobs.study_files import noted, read_tables, write_tables
from dea_ids.report import acafs_section, woa_section
from dea_ids.report.study_blocks import StudyRun
from dea_ids.spreadsheet import read_csv
from dea_ids.studies import (
    acafs,
    acafs_evaluation,
    acafs_models,
    acafs_selections,
    cross_domain,
    woa,
    woa_evaluation,
)
from dea_ids.studies.rows import NOTHING_SELECTED, StudyRows

QUICK = {
    "reading": {"label_column": "kind"},
    "woa": {
        "rounds": 8,
        "search": {"population": 6, "iterations": 4, "rounds": 3, "repeats": 1},
        "tuning": {"max_depth": [3], "learning_rate": [0.1, 0.3]},
    },
    "acafs": {
        "selection": {"candidates": 2, "rounds": 3},
        "networks": {"enabled": False},
        "sweeps": {"classifier": "lightgbm", "alpha": [0.2], "permutations": [25], "seeds": [1, 42]},
    },
}
WOA, ACAFS = Woa(**QUICK["woa"]), Acafs(**QUICK["acafs"])
FORMULA, TINY, SINGLE, NEW = "=1+1", "$x_{", "<script>", "NA"


def table(sizes, seed):
    random = np.random.default_rng(seed)
    kind = random.permutation(np.repeat(list(sizes), list(sizes.values())))
    rows = pd.DataFrame(random.normal(size=(len(kind), 6))).add_prefix("noise ")
    rows["@rate"] = random.normal(size=len(kind)) + 3 * (kind != "benign")
    rows["service"] = np.where((kind == FORMULA) ^ (random.random(len(kind)) < 0.05), "ssh", "http")
    rows.loc[::17, "noise 0"] = np.nan
    return rows.assign(kind=kind)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("studies")
    common = {"benign": 300, "flood": 150, FORMULA: 100}
    for seed, (side, own) in enumerate({"train": {TINY: 3, SINGLE: 1}, "test": {TINY: 2, NEW: 9}}.items()):
        (folder / "my data" / side).mkdir(parents=True)
        rows = table(common | own, seed)
        rows.to_csv(folder / "my data" / side / "rows.csv", index=False)
    (folder / "quick.yaml").write_text(yaml.safe_dump(QUICK | {"dataset": str(folder / "my data")}))
    snakemake(folder, "woa", "acafs", "--cores", "1", "--configfile", "quick.yaml")
    return folder


def result(built, study, name):
    return read_tables([built / f"results/studies/{study}/my-data/sound/{name}.csv"])[name]


@pytest.mark.parametrize("study", ["woa", "acafs"])
def test_tiny_and_unseen_classes_are_handled_and_reported(built, study):
    notes, classes = " ".join(result(built, study, "notes")["note"]), result(built, study, "classes")
    assert f"5 folds, so validated in some folds only (one row: in none): {TINY} (3), {SINGLE} (1)." in notes
    assert f"counts as F1 0: {NEW} (9)." in notes
    assert set(classes.loc[classes["class"] == NEW, ["f1", "note"]].itertuples(index=False)) == {(0, UNSEEN)}
    summary = read_csv(built / f"results/studies/{study}/summary.csv")
    assert list(summary)[:6] == ["dataset", "method", "n_features", "accuracy", "macro_f1", "fpr"]
    assert summary["accuracy"].between(0.7, 1).all()
    page = (built / "results/report.html").read_text()
    assert "&lt;script&gt; (1)" in page
    assert "'=1+1" in (built / f"results/studies/{study}/my-data/sound/classes.csv").read_text()


def test_end_to_end_figures_count_the_misses_of_stage_1(built):
    cells = result(built, "woa", "confusion").query("method == 'woa_xgboost' and true != 'Benign'")
    missed = cells[cells["predicted"] == "Benign"].groupby("stage")["rows"].sum()
    assert missed["stage1"] == missed["end_to_end_flat"] == missed["end_to_end_hierarchical"] > 0
    assert "stage2_flat" not in missed
    assert cells.groupby("stage")["rows"].sum().eq(261).all()
    assert result(built, "woa", "search")["evaluations"].nunique() == 1
    assert (result(built, "woa", "cost").select_dtypes("number") > 0).all(axis=None)


def test_acafs_says_what_smote_and_the_settings_left_out(built):
    notes = " ".join(result(built, "acafs", "notes")["note"])
    assert "neighbours cut to 2" in notes
    assert "TabTransformer were left out" in notes
    assert set(result(built, "acafs", "ablation")["classifier"]) == {"lightgbm"}
    sweeps = result(built, "acafs", "sweeps").set_index("method")
    assert sweeps["macro_f1"]["seed=42"] == result(built, "acafs", "ablation")["macro_f1"].iloc[-1]
    assert result(built, "acafs", "classes").groupby("method")["support"].sum().eq(561).all()


def test_no_fit_depends_on_a_test_file(built):
    models = sorted(path.relative_to(built) for path in built.glob("results/studies/*/models/*/sound/*"))
    assert len(models) == 4
    plan = snakemake(built, *models, "--dry-run", "--forceall", "--configfile", "quick.yaml").stdout
    assert "train/rows.csv" in plan
    assert "test/rows.csv" not in plan
    assert "test.parquet" not in plan


def test_cross_domain_experiments_put_the_selector_alone_and_after_the_filter():
    chains = {
        name: [selector.name for selector in experiment.selectors]
        for name, experiment in cross_domain.experiments("woa", Settings()).items()
    }
    assert chains["woa"] == chains["fewshot_woa"] == ["woa"]
    assert chains["stable_woa"] == chains["fewshot_stable_woa"] == ["stable", "woa"]
    assert len(chains) == 8


def rows_of(features, kind):
    encoder = Encoder().fit(features)
    y = kind.replace("benign", "Benign").to_numpy(object)
    return StudyRows(encoder.transform(features).to_numpy(np.float32), y, encoder)


def described(section, tables, folder):
    """The tables as the report reads them, and the text of their section."""
    tables |= noted([])
    write_tables(tables, paths := [folder / f"{name}.csv" for name in tables])
    section.draw(tables := read_tables(paths), folder, synthetic=False)
    run = StudyRun("data", {"columns_left_out": {}, "protocol": "sound"}, tables, folder)
    return tables, section.section([run], None).model_dump_json()


def woa_study(rows, folder):
    tables = woa.search(rows, WOA.search, 0)
    tuned, tables["tuning"] = woa.tuned_estimators(rows, "xgboost", 3, WOA.tuning, 0)
    families = {name: name for name in rows.y}
    fitted = woa.fit_variants(rows, tables["features"], "xgboost", tuned, families, 1)
    return described(woa_section, tables | woa_evaluation.evaluate(fitted, rows), folder)


def acafs_study(rows, folder, settings, batches):
    tables = acafs_selections.select(rows, settings.selection, acafs.swept(settings), 0)
    runs, chosen = [run for name in batches for run in acafs.batches(settings, 0)[name]], tables["selections"]
    tables["balancing"] = acafs_models.fit_runs(
        runs, rows, chosen, settings.balancing, settings.networks, folder
    )
    return described(
        acafs_section, tables | acafs_evaluation.evaluate({folder: runs}, chosen, [], rows), folder
    )


def test_an_empty_selection_marks_its_rows_and_leaves_the_others(tmp_path):
    kind = table({"benign": 40, "flood": 20, "scan": 20}, 0)["kind"]
    rows = rows_of(pd.DataFrame({"a": 1.0, "b": 0.0}, index=kind.index), kind)
    for prefix, (tables, text) in {
        "woa_": woa_study(rows, tmp_path),
        "acafs_": acafs_study(rows, tmp_path, ACAFS, ["trees", "sweeps"]),
    }.items():
        summary = tables["summary"]
        assert set(summary["reason"][summary["method"].str.startswith(prefix)]) == {NOTHING_SELECTED}
        assert summary["accuracy"][summary["method"] == "xgboost"].notna().all()
        assert "On data, no feature was selected." in text


@pytest.mark.parametrize(
    ("sizes", "marked"),
    [
        ({"benign": 60, "flood": 40}, {"stage2_flat", "stage2_hierarchical"}),
        ({"flood": 60, FORMULA: 40}, {"stage1"}),
    ],
)
def test_a_stage_with_one_class_is_marked(sizes, marked, tmp_path):
    rows = table(sizes, 0)
    summary = woa_study(rows_of(rows.drop(columns="kind"), rows["kind"]), tmp_path)[0]["summary"]
    assert set(summary["stage"][summary["reason"].notna()]) == marked
    assert summary["macro_f1"][summary["reason"].isna()].gt(0.7).all()


@needs_deep
def test_the_networks_join_the_study_and_are_stored_without_pickle(tmp_path):
    rows = table({"benign": 120, "flood": 60, FORMULA: 40, SINGLE: 1}, 0)
    sweeps = {"classifier": "two_stage_cnn", "alpha": [], "permutations": [], "seeds": []}
    settings = Acafs(**QUICK["acafs"] | {"networks": {"epochs": 2}, "sweeps": sweeps})
    rows = rows_of(rows.drop(columns="kind"), rows["kind"])
    tables, _ = acafs_study(rows, tmp_path, settings, ["trees", "networks", "sweeps"])
    assert {path.suffix for path in tmp_path.glob("*two_stage_cnn*")} == {".safetensors", ".png", ".pdf"}
    assert tables["curves"]["method"].nunique() == 4
    assert set(tables["ablation"]["classifier"]) == {"two_stage_cnn"}
    trained = tables["balancing"].groupby("method")["before"].sum()
    assert trained["acafs_two_stage_cnn"] < trained["acafs_xgboost"] == 221


def test_one_class_is_refused_in_plain_words():
    rows = table({"benign": 30}, 0)
    with pytest.raises(InputError, match="at least two classes"):
        woa.search(rows_of(rows.drop(columns="kind"), rows["kind"]), WOA.search, 0)


def test_a_stored_encoder_encodes_as_the_fitted_one():
    train, test = (table({"benign": 30, FORMULA: 20}, seed).drop(columns="kind") for seed in (0, 1))
    encoder = Encoder(scale=True).fit(train.assign(constant=0.1))
    test = test.assign(constant=0.1).replace("ssh", "unseen")
    stored = Encoder.from_plain(json.loads(json.dumps(encoder.plain())))
    pd.testing.assert_frame_equal(stored.transform(test), encoder.transform(test))
    assert encoder.transform(train.assign(constant=0.1)).std(ddof=0).round(9).tolist() == [1] * 8 + [0]
