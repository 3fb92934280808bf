import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from dea_ids.evaluation.multiclass import UNSEEN, UNTESTED, class_table, confusion_matrix, summary_metrics
from dea_ids.features.balancing import balance, class_weights, thinned_rows
from dea_ids.jobs.study_summaries import merge
from dea_ids.models.classifiers import CLASSIFIERS
from dea_ids.report.confusion_plot import plot_confusions

names = st.sampled_from(["Benign", "DoS", "=1+1", "$x_{"])


@given(st.lists(st.tuples(names, names), min_size=1, max_size=40))
def test_metrics_are_those_of_scikit_learn(pairs):
    truth, predicted = zip(*pairs, strict=True)
    ours = summary_metrics(confusion_matrix(truth, predicted))
    assert ours["accuracy"] == pytest.approx(metrics.accuracy_score(truth, predicted))
    for average in ("macro", "weighted"):
        theirs = metrics.precision_recall_fscore_support(
            truth, predicted, labels=sorted(set(truth)), average=average, zero_division=0
        )
        assert [ours[f"{average}_{name}"] for name in ("precision", "recall", "f1")] == pytest.approx(
            theirs[:3]
        )


def test_a_class_missing_from_training_counts_as_missed_and_is_named(tmp_path):
    matrix = confusion_matrix(["Benign", "Benign", "$x_{", "DoS"], ["Benign", "Scan", "DoS", "DoS"])
    table = class_table(matrix, trained_on=["Benign", "DoS", "Scan"]).set_index("class")
    assert table.loc["$x_{", ["f1", "note"]].tolist() == [0, UNSEEN]
    assert table.loc["Scan", "note"] == UNTESTED
    assert summary_metrics(matrix)["fpr"] == 0.5
    assert summary_metrics(matrix)["detection_rate"] == 1
    plot_confusions({"$x_{": matrix}, tmp_path / "matrix.png", synthetic=True)
    assert (tmp_path / "matrix.png").stat().st_size


@given(st.lists(st.integers(1, 40), min_size=1, max_size=6), st.integers(6, 150))
def test_thinning_takes_from_the_largest_classes(sizes, size):
    y = np.repeat(np.arange(len(sizes)), sizes)
    kept = np.bincount(y[thinned_rows(y, size, np.random.default_rng(0))])
    assert kept.tolist() == np.minimum(sizes, kept.max()).tolist()
    assert min(size - len(sizes) + 1, len(y)) <= kept.sum() <= size


def test_full_reweighting_gives_each_class_the_same_weight():
    codes = np.array([0, 0, 0, 1])
    assert np.bincount(codes, class_weights(codes)).tolist() == pytest.approx([2, 2])


def test_classes_smaller_than_the_neighbourhood_are_balanced_and_named():
    random = np.random.default_rng(0)
    y = np.repeat(["large", "three", "one"], [300, 3, 1])
    balanced = balance(random.normal(size=(len(y), 3)), y, cap=100, floor=30, random=random)
    counts = balanced.counts.set_index("class")
    assert counts["oversampled"].to_dict() == {"large": 100, "one": 30, "three": 30}
    assert counts["after"].to_dict() == pd.Series(balanced.y).value_counts().to_dict()
    assert "cut to 2" in counts.loc["three", "note"]
    assert "copied" in counts.loc["one", "note"]


@pytest.mark.parametrize("name", ["xgboost_trees", "lightgbm_trees", "forest"])
@pytest.mark.parametrize("classes", [["only"], ["a", "b", "c"]])
def test_trees_take_any_labels(name, classes):
    codes = np.arange(150) % len(classes)
    X, y = np.column_stack([np.zeros(150), codes]), np.array(classes)[codes]
    model = CLASSIFIERS[name](n_estimators=5, reweighting=1).fit(X, y)
    assert model.predict(X).tolist() == y.tolist()
    assert model.feature_importances_.tolist() == [0, len(classes) > 1]
    assert (model.size_in_bytes() > 0) == (len(classes) > 1)


def test_summaries_are_merged_by_their_folders(tmp_path):
    parts = [tmp_path / dataset / "sound/summary.csv" for dataset in ("2018", "ton-iot")]
    for part, row in zip(parts, ["a,3,1.0,0.5,0.1,", "b,,,,,no rows"], strict=True):
        part.parent.mkdir(parents=True)
        part.write_text(f"method,n_features,accuracy,macro_f1,fpr,note\n{row}\n")
    merge(parts, tmp_path / "summary.csv")
    assert (tmp_path / "summary.csv").read_text().splitlines() == [
        "dataset,method,n_features,accuracy,macro_f1,fpr,protocol,note",
        "2018,a,3,1,0.5,0.1,sound,",
        "ton-iot,b,,,,,sound,no rows",
    ]
