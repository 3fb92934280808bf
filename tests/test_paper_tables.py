"""Every table of the DEA-IDS paper, through its jobs, on data that supports it and on data that does not."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from support import snakemake

from dea_ids.config.settings import Settings
from dea_ids.data.pools import is_attack, read_note, read_pool, write_pool
from dea_ids.data.reference import DataReference
from dea_ids.jobs import drift, evaluations, fits, operating_points, pools, tables
from dea_ids.models.draws import calibration_draw, fewshot_draw, held_out_draw, source_draw, validation_draw
from dea_ids.models.experiment import Calibration
from dea_ids.models.fitting import TrainingPools, fit, load
from dea_ids.registry import Method
from dea_ids.spreadsheet import read_csv
from dea_ids.studies import paper

SMALL = {
    "pool_rows": 1000,
    "fewshot_rows": 200,
    "xgboost": {"n_estimators": 5},
    "paper": {
        "shap_rows": 50,
        "ks_thresholds": [0, 0.1, 0.3],
        "fewshot_sizes": [10, 200, 5000],
        "fewshot_seeds": [1, 2],
        "calibration_rows": [50, 5000],
        "contamination": [0, 0.0001, 0.1],
        "pool_seeds": [7, 8],
        "logistic_iterations": 200,
    },
}


class Study:
    """Runs the jobs that the workflow would, in one process."""

    def __init__(self, data, folder, change=None, **settings):
        self.folder, self.settings = folder, Settings.model_validate(SMALL | settings)
        self.batches = paper.batches(self.settings)
        self.batch_of = {each: batch for batch, members in self.batches.items() for each in members}
        places = {"source": "source", "target_train": "target/train", "target_test": "target/test"}
        data = {name: DataReference(location=str(data / place)) for name, place in places.items()}
        pairing, self.redrawn = folder / "pairing.json", []
        pools.find_common_features(data["source"], data["target_train"], pairing)
        for name in data:
            pools.draw_pool(data[name], pairing, name, 1000, 42, self.pool(name))
            if change:
                rows = pa.Table.from_pandas(change(name, read_pool(self.pool(name))), preserve_index=False)
                write_pool(rows, read_note(self.pool(name)), self.pool(name))
        for name in ("source", "target_train"):
            paths = [folder / f"{seed}/{name}.parquet" for seed in (7, 8)]
            for path in paths:
                path.parent.mkdir(exist_ok=True)
            pools.redraw_pool(data[name], pairing, self.pool(name), name, 1000, [7, 8], paths)
            self.redrawn += paths
        self.drift, self.training = folder / "drift.csv", (self.pool("source"), self.pool("target_train"))
        drift.measure(*self.training, self.settings.ks_threshold, self.drift, folder / "stable.txt")

    def pool(self, name):
        return self.folder / f"{name}.parquet"

    def models(self, experiment):
        batch = self.batch_of[experiment]
        if not (self.folder / batch).exists():
            self.fit(batch, self.folder / batch)
        return self.folder / batch

    def fit(self, batch, folder, threads=1):
        baseline = paper.configurations(self.settings)["baseline"]
        ranking = (baseline, self.models(baseline)) if "selectors" in batch else (None, None)
        fits.fit_batch(
            self.batches[batch], *self.training, threads, folder, self.drift, *ranking, self.redrawn
        )

    def reference(self, row):
        batch = self.batch_of[row.experiment]
        metrics, test = self.folder / f"{row.tested_on}-{batch}.json", self.pool(row.tested_on)
        if not metrics.exists():
            models = self.models(row.experiment)
            evaluations.evaluate_batch(self.batches[batch], models, test, metrics, 1, row.tested_on)
        return tables.RowReference(labels=row.labels, metrics=metrics, key=row.experiment.key)

    def __getitem__(self, number):
        table = self.folder / f"table{number}.csv"
        if number == 24:
            setups = {
                each: paper.configurations(self.settings)[each] for each in ("baseline", "fewshot_stable")
            }
            read = (list(map(self.models, setups.values())), self.training[1], self.pool("target_test"))
            figures = [self.folder / "figure4.png"]
            operating_points.compare(setups, *read, 500, [0.01, 0.05], 0.05, True, table, figures)
            return read_csv(table)
        rows = list(map(self.reference, paper.tables(self.settings)[number]))
        if number == 3:
            tables.fewshot_table(rows, table, self.folder / "runs.csv")
        else:
            tables.metrics_table(number, rows, table, self.drift, self.redrawn)
        return read_csv(table)


@pytest.fixture(scope="module")
def study(small_demo, tmp_path_factory):
    return Study(small_demo, tmp_path_factory.mktemp("study"))


def marked(table):
    """The reason of each marked row, by its position."""
    return table["reason"].dropna().to_dict() if "reason" in table else {}


@pytest.mark.parametrize("number", [4, 5, 6, 9, 12, 13, 14, 17, 18, 19, 20, 21, 22, 23, 24])
def test_a_table_holds_one_number_in_each_cell(study, number):
    cells = study[number].drop(columns=["setup", "selector", "classifier", "overlap"], errors="ignore")
    assert np.isfinite(cells.to_numpy(float)).all()


def test_the_main_experiment_is_one_fit_that_every_table_shows(study):
    main = study[4].set_index("setup").loc["fewshot_stable", ["f1", "fpr"]].tolist()
    for number, position in {2: 1, 13: 2, 14: 0, 17: 3, 20: 0, 21: 3, 25: 2, 26: 0, 27: 0}.items():
        assert study[number].loc[position, ["f1", "fpr"]].tolist() == main, number
    study[3]
    runs = read_csv(study.folder / "runs.csv").query("shots == 200 and seed == 42")
    assert runs["fpr"].tolist() == study[4]["fpr"][2:].tolist()


def test_the_papers_settings_fit_nothing_twice():
    fitted = [each.key for batch in paper.batches(Settings()).values() for each in batch]
    shown = paper.tables(Settings())
    assert sorted(fitted) == sorted({row.experiment.key for rows in shown.values() for row in rows})
    assert len(shown[3]) == 140


def test_the_ks_threshold_changes_no_batch_that_has_no_selector():
    before, after = (paper.batches(Settings(ks_threshold=each)) for each in (0.1, 0.15))
    for batch, members in before.items():
        assert len({bool(each.selectors) for each in members}) == 1
        assert (members == after[batch]) == (not members[0].selectors)


def test_controls_have_the_size_of_the_stable_set(study):
    stable = len((study.folder / "stable.txt").read_text().splitlines())
    assert set(study[14]["n_features"]) == set(study[20]["n_features"]) == {stable}
    overlap = study[20].set_index("selector")["overlap"]
    assert overlap["stable"] == stable > overlap["shap"]
    assert np.isnan(overlap["pca"])


def test_sweep_points_that_the_data_cannot_support_are_marked(study):
    assert marked(study[2]) == {0: "no feature is stable"}
    assert marked(study[3]) == {2: "the target's training pool has only 1,000 rows"}
    assert re.fullmatch(r"the target's training pool has only \d+ benign rows", marked(study[25])[1])
    assert "less than one row" in marked(study[26])[1]
    for number in (2, 3, 25, 26):
        table = study[number]
        figures = table.filter(regex="f1|fpr|whitney")
        assert figures.isna().all(axis=1).equals(table["reason"].notna())
        assert figures.isna().any(axis=1).equals(table["reason"].notna())


def test_a_draw_of_one_class_marks_what_learns_from_it_alone(small_demo, tmp_path):
    study = Study(small_demo, tmp_path, fewshot_rows=1)
    reason = "the drawn target rows hold one class only"
    assert marked(study[23]) == {0: reason, 1: reason}
    assert marked(study[22]) == {1: reason, 2: reason}


def test_without_a_stable_feature_the_other_rows_stand(small_demo, tmp_path):
    def moved(name, pool):
        return pool if name == "source" else pool.assign(**pool.iloc[:, :-4] + 1e10)

    study = Study(small_demo, tmp_path, moved)
    assert marked(study[4]) == {1: "no feature is stable", 3: "no feature is stable"}
    assert set(marked(study[14])) == {0, 1, 2, 3}
    assert set(marked(study[24])) == {2, 3}
    assert study[27].loc[[0, 3, 4], "fpr"].isna().all()
    assert study[3].loc[0].filter(like="fpr_mean").isna().tolist() == [False, True]


def test_a_benign_target_gives_false_alarms_and_says_why_it_gives_no_more(small_demo, tmp_path):
    study = Study(
        small_demo, tmp_path, lambda name, pool: pool if name == "source" else pool[~is_attack(pool)]
    )
    assert study[4]["fpr"].notna().all() and study[4]["f1"].isna().all()
    assert study[24]["validated_fpr"].notna().all() and study[24]["recall"].isna().all()
    for number in (4, 24):
        assert set(study[number]["reason"]) == {"there are no attack rows to test on"}
    assert marked(study[26])[2] == "the target's training pool has only 0 attack rows"


def test_a_pool_is_drawn_afresh_unless_it_holds_all_of_its_data(study):
    assert study[27]["bootstrapped"][1:3].tolist() == ["source", "source"]
    for name, has_copies in (("source", True), ("target_train", False)):
        main, again = (read_pool(study.folder / place / f"{name}.parquet") for place in (".", "7"))
        assert len(again) == len(main) and not again.equals(main)
        assert again.duplicated(["file", "row"]).any() == has_copies


def test_draws_keep_apart_what_must_be_apart(study):
    pool = read_pool(study.pool("target_train"))
    assert not fewshot_draw(pool, 200, 1).index.isin(validation_draw(pool, 500, 200, 1).index).any()
    assert sorted([*source_draw(pool, 0.8, 1).index, *held_out_draw(pool, 0.8, 1).index]) == list(pool.index)
    trusted = calibration_draw(pool, Calibration(200, 0.05), 1)
    assert (len(trusted), is_attack(trusted).sum(), trusted.index.is_unique) == (200, 10, True)


def test_a_chain_of_selectors_narrows_the_stable_set(study):
    stable = paper.configurations(study.settings)["fewshot_stable"]
    training = TrainingPools(*map(read_pool, study.training), read_csv(study.drift))
    chained = fit(replace(stable, selector=(stable.selector, Method.of("anova", k=3))), training)
    assert len(chained.features) == 3
    assert set(chained.features) < set(load(study.models(stable), stable).features)
    assert len(chained.scores(training.target)) == len(training.target)


@pytest.mark.parametrize("batch", ["fewshot_sizes", "stable_fewshot_sizes"])
def test_models_do_not_depend_on_the_threads(study, batch, tmp_path):
    study.fit(batch, tmp_path, threads=3)
    for path in study.models(study.batches[batch][0]).iterdir():
        assert path.read_bytes() == (tmp_path / path.name).read_bytes()


def batches_planned(folder, *targets, **config):
    plan = snakemake(folder, *targets, "--dry-run", **config).stdout
    return set(re.findall(r"output: results/models/(\w+)", plan)), plan


@pytest.mark.parametrize(
    ("number", "batches"),
    [(6, {"mlp"}), (14, {"all_features", "stable_features", "conventional_selectors"})],
)
def test_a_table_builds_only_what_it_needs(number, batches, tmp_path):
    planned, plan = batches_planned(tmp_path, f"results/tables/table{number}.csv")
    assert planned == batches
    assert "redrawn" not in plan and "second_target" not in plan


def test_table_15_needs_a_second_target(small_demo, tmp_path):
    data = {"source": small_demo / "source", "target": small_demo / "target"}
    plan = batches_planned(tmp_path, "paper", **data)[1]
    assert "output: results/tables/table27.csv" in plan and "output: results/tables/table15.csv" not in plan
    failed = snakemake(tmp_path, "results/tables/table15.csv", check=False, **data)
    assert failed.returncode and "needs the data 'second_target'" in failed.stdout


def test_a_second_target_that_lacks_a_feature_marks_the_models_that_need_it(study, small_demo, tmp_path):
    drifted = read_csv(study.drift).query("not stable")["feature"].iloc[0]
    rows = pd.read_csv(small_demo / "source/part-00000.csv")
    tables = []
    for name, kept in (("whole.csv", rows), ("lacking.csv", rows.drop(columns=drifted))):
        kept.to_csv(tmp_path / name, index=False)
        data = DataReference(location=str(tmp_path / name))
        pools.draw_second_target(data, study.folder / "pairing.json", 1000, 42, study.pool("second_target"))
        for earlier in study.folder.glob("second_target-*.json"):
            earlier.unlink()
        tables.append(study[15])
    whole, lacking = tables
    needing = np.flatnonzero(~whole["setup"].str.contains("stable"))
    assert marked(lacking) == dict.fromkeys(needing, f"the second target lacks {drifted}")
    assert lacking["fpr"].dropna().to_dict() == whole["fpr"].drop(needing).to_dict()
