import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import log_loss, roc_auc_score

from dea_ids.evaluation.class_scores import cross_entropy, roc_curves
from dea_ids.evaluation.metrics import wilson_interval
from dea_ids.evaluation.repeated_rows import RepeatedRows

CLASSES = np.array(["Benign", "DoS", "Untested"])


@given(st.integers(0, 1000))
def test_roc_and_loss_agree_with_scikit_learn(seed):
    random = np.random.default_rng(seed)
    truth = np.append(random.choice(CLASSES[:2], 40), ["Benign", "DoS", "Unseen"])
    weights = random.integers(1, 5, (43, 3))
    probabilities = weights / weights.sum(axis=1, keepdims=True)
    curves = dict(list(roc_curves(truth, probabilities, CLASSES).groupby("class")))
    assert list(curves) == ["Benign", "DoS"]
    dos, scores = truth == "DoS", probabilities[:, 1]
    assert curves["DoS"]["auc"].iloc[0] == pytest.approx(roc_auc_score(dos, scores))
    assert curves["DoS"]["tpr"].iloc[[0, -1]].tolist() == [(scores[dos] > scores[~dos].max()).mean(), 1]
    expected = log_loss(truth[:-1], probabilities[:-1], labels=CLASSES)
    assert cross_entropy(truth, probabilities, CLASSES) == pytest.approx(expected)


@given(st.integers(0, 1000), st.booleans())
def test_copies_count_once_in_the_distinct_accuracy(seed, dealt_together):
    random = np.random.default_rng(seed)
    X = pd.DataFrame(random.integers(3, size=(60, 2)), index=random.permutation(60))
    truth = random.choice(CLASSES, 60)
    right = CLASSES[X[0]] == truth
    scores = RepeatedRows.among(X, truth, dealt_together).scores(right)
    first = ~X.assign(truth=truth).duplicated().to_numpy()
    assert scores["distinct_rows"] == first.sum()
    assert scores["distinct_accuracy"] == pytest.approx(right[first].mean())
    plain = pytest.approx(wilson_interval(right.sum(), 60))
    assert ((scores["accuracy_low"], scores["accuracy_high"]) != plain) == dealt_together


def test_the_accuracys_interval_holds_where_few_rows_have_many_copies():
    random, copies = np.random.default_rng(0), np.array([300, 200, 100, 50, 50, *[1] * 2000])
    rows, covered = RepeatedRows(copies.repeat(copies), dealt_together=True), []
    for _ in range(400):
        scores = rows.scores((random.random(len(copies)) < 0.9).repeat(copies))
        covered.append(scores["accuracy_low"] <= 0.9 <= scores["accuracy_high"])
    assert 0.88 < np.mean(covered) < 1


def test_shap_and_lime_recover_a_linear_model():
    torch = pytest.importorskip("torch")
    from dea_ids.evaluation.attribution import lime, shap_values
    from dea_ids.models.neural.runtime import reproducible

    slopes = torch.tensor([[0.0, 2], [0, -1], [5, 0]])
    with reproducible(0):
        rows, references = torch.randn(2, 3) + 3, torch.randn(20, 3) / 10
        values = shap_values(lambda x: x @ slopes, rows, torch.tensor([1, 0]), references)
        local = lime(lambda x: x @ slopes, rows[0], 1, references, 4000)
    exact = (rows - references.mean(0)) * slopes.T[[1, 0]]
    np.testing.assert_allclose(values, exact, atol=1e-4)
    np.testing.assert_allclose(local.weights, exact[0], atol=0.05)
    assert local.r2 > 0.99


def test_lime_gives_no_weight_to_a_constant_column():
    torch = pytest.importorskip("torch")
    from dea_ids.evaluation.attribution import lime

    references = torch.tensor([[0.0, 7], [1, 7], [3, 7]])
    local = lime(torch.square, torch.tensor([5.0, 7]), 0, references, 200)
    assert local.weights[0] > 15 and local.weights[1] == pytest.approx(0, abs=1e-9)
