import json
import shutil
import sys

import numpy as np
import pandas as pd
import pytest
from neural_support import needs_deep
from support import DATA, ROOT, call, needs_real_data, snakemake

from dea_ids.config.xfuse import XFuseNetwork
from dea_ids.data.reference import DataReference
from dea_ids.data.study_pool import StudyPool
from dea_ids.errors import InputError
from dea_ids.jobs import study_pools
from dea_ids.models.neural.extra import MODULES
from dea_ids.spreadsheet import read_csv

ODD_CLASS, ODD_COLUMN = "=1+1 $x_{", "<script>$\\port"
QUICK = "{network: {epochs: 4, head_epochs: 3}, explain: {rows: 12, references: 8, lime_samples: 300}}"
WITHOUT_DEEP = (
    f"import sys; sys.modules.update(dict.fromkeys({MODULES})); from snakemake.cli import main; main()"
)


def own_table(rows, seed, classes):
    """A text column tells one attack, and a number the other."""
    random = np.random.default_rng(seed)
    label = random.choice(classes, rows)
    table = pd.DataFrame(random.normal(size=(rows, 3)), columns=["size", "noise", "gappy"])
    table["size"] += 6 * (label == "7")
    table.loc[::7, "gappy"] = np.nan
    table[ODD_COLUMN] = np.where(label == ODD_CLASS, "@odd", random.choice(["tcp", "udp"], rows))
    return table.assign(kind=label)


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    folder = tmp_path_factory.mktemp("xfuse")
    known = ["benign", ODD_CLASS, "7"]
    for side, table in (("train", own_table(600, 0, known)), ("test", own_table(300, 1, [*known, "new"]))):
        (folder / "own" / side).mkdir(parents=True)
        table.to_csv(folder / "own" / side / "rows.csv", index=False)
    snakemake(folder, "--cores", 1, "xfuse", dataset="own", reading="{label_column: kind}", xfuse=QUICK)
    return folder / "results/studies/xfuse"


@needs_deep
def test_every_method_is_scored_on_the_same_rows(study):
    summary = read_csv(study / "summary.csv").set_index("method")
    assert len(summary) == 5 and (summary["test_rows"] == 300).all()
    classes = read_csv(study / "own/sound/classes.csv", ("class",))
    assert (classes.loc[classes["class"] != "new", "recall"] > 0.85).all()
    assert set(classes.loc[classes["class"] == "new", "note"]) == {"missing from training"}
    assert summary.loc[["x_fuse_rlstm", "x_fuse_rlstm_no_pca"], "components"].tolist() == [91, 192]
    table5 = read_csv(study / "table5.csv").iloc[0]
    assert table5["without_skips"] == summary.loc["x_fuse_lstm", "accuracy"]
    assert pd.isna(table5["published_x_fuse_rlstm"])


@needs_deep
def test_explanations_name_the_original_feature_and_add_up(study):
    examples = read_csv(study / "own/sound/examples.csv", ("class", "value"))
    for (space, name), rows in examples.groupby(["space", "class"]):
        first = rows.iloc[0]
        assert rows["shap"].sum() == pytest.approx(first["probability"] - first["base_value"], abs=1e-4)
        if space == "features" and (telling := {ODD_CLASS: ODD_COLUMN, "7": "size"}.get(name)):
            assert rows.set_index("feature")[["shap", "lime"]].idxmax().tolist() == [telling, telling]
    assert {"@odd"} < set(examples["value"]) and {"PC91"} < set(examples["feature"])


@needs_deep
def test_the_page_shows_the_study_with_users_text_as_text(study):
    page = (study.parents[1] / "report.html").read_text()
    assert "X-FuseRLSTM by class" in page and "The training rows lack new" in page
    assert ODD_COLUMN not in page
    assert ",=1+1" not in (study / "own/sound/classes.csv").read_text()


@needs_deep
def test_saved_models_class_new_rows(study, tmp_path):
    from dea_ids.models.xfuse_models import XFuseModels

    folder = shutil.copytree(study / "models/own/sound/family", tmp_path / "models")
    models, rows = XFuseModels.load(folder), own_table(50, 2, [ODD_CLASS, "7"])
    assert (models.networks["x_fuse_rlstm"].predict(models.encode(rows)) == rows["kind"]).mean() > 0.9
    with pytest.raises(InputError, match=r"lack columns .* size"):
        models.encode(rows.drop(columns="size"))
    for content, message in ((json.dumps({"format_version": 2}), "version 2"), ("{", "damaged")):
        (folder / "models.json").write_text(content)
        with pytest.raises(InputError, match=message):
            XFuseModels.load(folder)


def test_without_the_extra_only_the_neural_target_stops(tmp_path):
    dry_run = [sys.executable, "-c", WITHOUT_DEEP, "--snakefile", ROOT / "Snakefile", "-n"]
    call(dry_run, tmp_path)
    refused = call([*dry_run, "xfuse"], tmp_path, check=False)
    assert refused.returncode == 1
    assert "dea-ids[deep]" in refused.stdout and "Traceback" not in refused.stdout


@needs_deep
@needs_real_data
def test_x_fuse_is_near_xgboost_on_nsl_kdd(tmp_path):
    from dea_ids.jobs import xfuse_fits
    from dea_ids.models.xfuse_models import XFuseModels

    data = DataReference(location=str(DATA / "nsl-kdd"), side="train")
    study_pools.draw_train(data, "paper", 6000, 0, train := tmp_path / "train.parquet")
    study_pools.draw_test(data, train, 6000, 0, test := tmp_path / "test.parquet")
    network = XFuseNetwork(epochs=10, head_epochs=4)
    xfuse_fits.fit(train, [], network, 0, tmp_path / "models", tmp_path / "times.csv")
    models, pool = XFuseModels.load(tmp_path / "models/family"), StudyPool.read(test)
    new = ~pool.rows["row"].isin(StudyPool.read(train).rows["row"])
    X, truth = models.encode(pool.features[new]), pool.classes()[new]
    ours, trees = (
        (each.predict(X) == truth).mean() for each in (models.networks["x_fuse_rlstm"], models.trees)
    )
    assert ours > max(0.97, trees - 0.01)
