"""Each method of the DEA-IDS paper against something independent of it."""

import numpy as np
import pandas as pd
import pytest
import xgboost
from hypothesis import given
from hypothesis import strategies as st
from scipy.linalg import sqrtm
from scipy.special import logit
from scipy.stats import binomtest, f_oneway
from sklearn import metrics as reference
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import NearestCentroid
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from dea_ids.evaluation.metrics import confusion_counts, ranking_metrics, threshold_metrics, wilson_interval
from dea_ids.evaluation.operating_points import Scored
from dea_ids.features.selectors import SELECTORS
from dea_ids.models import binary_booster
from dea_ids.models.alignments.classwise_wasserstein import ClasswiseWasserstein
from dea_ids.models.alignments.coral import Coral
from dea_ids.models.classifiers.balanced_xgboost import BalancedXGBoost
from dea_ids.models.classifiers.nearest_mean import NearestMean
from dea_ids.models.scaling import Scaler
from dea_ids.registry import Method
from dea_ids.report import paper_tables

# The paper's Table 5, and what its Tables 4, 18 and 19 print. Its baseline recall, 0.9986, is a misprint.
PRINTED = "accuracy precision recall f1 fpr fnr balanced_accuracy macro_f1 mcc fpr_low fpr_high"
PAPER = {
    (1073, 1295, 152, 97_480): ".9855 .9869 .9984 .9926 .5469 .0016 .7258 .7950 .6242 .5268 .5668",
    (2367, 1, 1176, 96_456): ".9882 1 .9880 .9939 .0004 .0120 .9938 .8974 .8122 .0001 .0024",
    (1975, 393, 200, 97_432): ".9941 .9960 .9980 .9970 .1660 .0020 .9160 .9332 .8673 .1515 .1815",
    (2367, 1, 1077, 96_555): ".9892 1 .9890 .9944 .0004 .0110 .9943 .9045 .8243 .0001 .0024",
}
scored_rows = st.lists(st.tuples(st.booleans(), st.integers(0, 12)), min_size=2, max_size=60).map(
    lambda rows: Scored(*map(np.array, zip((False, 3), (True, 5), *rows, strict=True)))
)


@pytest.mark.parametrize("counts", PAPER)
def test_the_counts_of_table_5_give_tables_4_18_and_19(counts):
    found = threshold_metrics(*counts)
    assert [round(found[name], 4) for name in PRINTED.split()] == list(map(float, PAPER[counts].split()))


@given(st.integers(0, 300), st.integers(1, 300))
def test_the_wilson_interval_is_scipys(hits, misses):
    expected = binomtest(hits, hits + misses).proportion_ci(method="wilson")
    assert wilson_interval(hits, hits + misses) == pytest.approx(expected, abs=1e-12)


@given(scored_rows)
def test_metrics_are_scikit_learns(rows):
    attack, scores, alert = rows.attack, rows.scores, rows.scores > 4
    found = threshold_metrics(**confusion_counts(attack, alert)) | ranking_metrics(attack, scores)
    assert found["macro_f1"] == pytest.approx(reference.f1_score(attack, alert, average="macro"))
    assert found["mcc"] == pytest.approx(reference.matthews_corrcoef(attack, alert))
    assert found["roc_auc"] == pytest.approx(reference.roc_auc_score(attack, scores))
    assert found["pr_auc"] == pytest.approx(reference.average_precision_score(attack, scores))


def test_without_attack_rows_there_is_no_f1():
    found = threshold_metrics(tn=90, fp=10, fn=0, tp=0)
    assert found["fpr"] == 0.1
    assert np.isnan([found[name] for name in ("precision", "recall", "f1", "macro_f1", "mcc")]).all()


@given(scored_rows, st.sampled_from([0.001, 0.1, 0.25, 0.5, 0.9]))
def test_a_matched_point_is_the_last_of_the_roc_curve_within_the_target(rows, target):
    fpr, recall, _ = reference.roc_curve(rows.attack, rows.scores, drop_intermediate=False)
    last = np.searchsorted(fpr, target, "right") - 1
    assert rows.rates_above(rows.threshold_for(target)) == pytest.approx((fpr[last], recall[last]))


def test_ten_distinct_values_above_ten_equal_ones_give_the_papers_mann_whitney_test():
    rates = {"fewshot": np.linspace(0.1, 0.2, 10), "fewshot_stable": [1 / 2368] * 10}
    runs = [
        {"setup": setup, "shots": 1000, "seed": seed, "benign_shots": 27, "f1": 0.99, "fpr": fpr}
        for setup in rates
        for seed, fpr in enumerate(rates[setup])
    ]
    row = paper_tables.fewshot_table(pd.DataFrame(runs)).iloc[0]
    assert (row["mann_whitney_u"], f"{row['mann_whitney_p']:.1e}") == (100, "3.2e-05")
    assert (row["fewshot_stable_fpr_mean"], row["fewshot_stable_fpr_std"]) == (1 / 2368, 0)


def test_the_draws_of_table_27_give_the_papers_mean_and_deviation():
    f1 = [0.9944, 0.9946, 0.9980, 0.9930, 0.9964]
    draws = [{"row": "draw", "n_features": 21, "overlap": 21, "f1": each, "fpr": 0.0} for each in f1]
    assert paper_tables.resampling_table(draws)["f1"][-2:].round(4).tolist() == [0.9953, 0.0019]


def two_domains():
    random = np.random.default_rng(0)
    return (random.normal(mean, 1, (500, 4)) @ random.normal(size=(4, 4)) for mean in (0, 3))


def test_coral_is_the_closed_form():
    source, target = two_domains()
    source[:, 0] = 7
    of_source, of_target = (np.cov(rows.T, bias=True) + np.eye(4) for rows in (source, target))
    expected = (source - source.mean(0)) @ np.linalg.inv(sqrtm(of_source)) @ sqrtm(of_target) + target.mean(0)
    np.testing.assert_allclose(Coral(target).fit_transform(source), expected, atol=1e-9)


def test_coral_gives_the_source_the_targets_covariance_and_leaves_later_rows_alone():
    source, target = two_domains()
    np.testing.assert_allclose(np.cov(Coral(target, 1e-12).fit_transform(source).T), np.cov(target.T), 1e-6)
    pipeline = make_pipeline(Coral(target), LogisticRegression()).fit(source, source[:, 0] > 0)
    np.testing.assert_array_equal(pipeline.predict(target), pipeline[-1].predict(target))


def test_classwise_alignment_undoes_a_shift_of_each_class():
    source, _ = two_domains()
    y = source[:, 0] > 0
    target = source + np.where(y[:, None], [5, 0, -2, 1], [-1, 3, 0, 0])
    np.testing.assert_allclose(ClasswiseWasserstein(target, y).fit_transform(source, y), target, atol=1e-9)


def test_the_nearest_mean_is_scikit_learns_nearest_centroid():
    source, target = two_domains()
    y = source[:, 0] > 1
    np.testing.assert_array_equal(
        NearestMean().fit(source, y).predict(target), NearestCentroid().fit(source, y).predict(target)
    )


def test_the_scaler_is_scikit_learns():
    source, target = two_domains()
    source[:, 0], source[:, 1] = 0.1, source[:, 1] + 8e7
    expected = StandardScaler().fit(source).transform(target)
    np.testing.assert_allclose(Scaler().fit(source).transform(target), expected, 1e-6)


def traffic(rows, levels, seed=0):
    """Four telling columns of `levels` values, among a constant one and one that hardly varies."""
    random = np.random.default_rng(seed)
    X = random.integers(levels, size=(rows, 6)).astype(float)
    y = (X[:, 1] + X[:, 3] * (X[:, 4] > levels / 2)) / levels + random.normal(0, 0.3, rows) > 0.3
    X[:, 0], X[:, 2] = 5, np.arange(rows) < 2
    return X, y


def plain_xgboost(X, y, **parameters):
    model = xgboost.XGBClassifier(**parameters, scale_pos_weight=(~y).sum() / y.sum(), n_jobs=1)
    return model.fit(X, y)


@pytest.mark.parametrize(
    ("rows", "levels"),
    [(2000, 10**6), (12_000, 100), (12_000, 3), (40_000, 10)],
    ids=["as it is", "idle columns left out", "copies merged", "both"],
)
def test_the_classifier_grows_the_trees_of_plain_xgboost(rows, levels):
    X, y = traffic(rows, levels)
    parameters = BalancedXGBoost(10, 4, subsample=1, colsample_bytree=1).get_params()
    unseen = traffic(500, levels, seed=1)[0]
    np.testing.assert_allclose(
        BalancedXGBoost(**parameters).fit(X, y).predict_proba(unseen),
        plain_xgboost(X, y, **parameters).predict_proba(unseen),
        atol=1e-4,
    )


@pytest.mark.parametrize("levels", [2, 12], ids=["copies merged", "as it is"])
def test_rows_are_subsampled_as_plain_xgboost_subsamples_them(levels):
    X, y = traffic(600, levels)
    parameters = {"n_estimators": 3, "learning_rate": 1, "subsample": 0.5, "colsample_bytree": 1}
    ours, plain = (
        np.array([fit(seed).predict_proba(X[:40])[:, 1] for seed in range(80)])
        for fit in (
            lambda seed: BalancedXGBoost(**parameters, random_state=seed).fit(X, y),
            lambda seed: plain_xgboost(X, y, **parameters, random_state=seed),
        )
    )
    np.testing.assert_allclose(ours.mean(axis=0), plain.mean(axis=0), atol=0.04 if levels == 2 else 0.12)
    assert ours.std(axis=0).mean() == pytest.approx(plain.std(axis=0).mean(), rel=0.15)


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 2)), min_size=1))
def test_distinct_rows_rebuild_the_rows(rows):
    X = np.array(rows, np.float32)
    kept, kind = binary_booster.distinct_rows(X)
    assert len(kept) == len(set(rows))
    np.testing.assert_array_equal(X[kept][kind], X)


@pytest.mark.parametrize("depth", [1, 7, 12])
def test_many_rows_are_scored_as_xgboost_scores_them(depth):
    random = np.random.default_rng(depth)
    X = random.normal(size=(12_000, 4)).astype(np.float32)
    model = BalancedXGBoost(8, depth).fit(X, X[:, 0] > random.normal(size=len(X)))
    np.testing.assert_allclose(model.predict_proba(X)[:, 1], model.booster_.inplace_predict(X), rtol=1e-6)


def test_shap_values_add_up_to_the_margin_and_are_zero_for_an_idle_column():
    X, y = traffic(12_000, 100)
    model = BalancedXGBoost(10).fit(X, y)
    values = model.shap_values(X[:100])
    np.testing.assert_allclose(values.sum(axis=1), logit(model.predict_proba(X[:100])[:, 1]), atol=1e-4)
    assert not values[:, [0, 2]].any()


def selected(name, X, y=None, k=2, **offered):
    selector = SELECTORS.build(Method.of(name, k=k), offered)
    return selector.fit(pd.DataFrame(X, columns=list("abcdef")), y)


@pytest.mark.parametrize(
    "name", ["mutual_information", "xgboost_importance", "shap_importance", "anova", "rfe"]
)
def test_a_supervised_selector_finds_the_planted_features(name):
    X = np.random.default_rng(0).normal(size=(600, 6)) * [0, 1, 1000, 1, 0.001, 1]
    y = X[:, 1] + 1000 * X[:, 4] > 0
    assert list(selected(name, X, y).get_feature_names_out()) == ["b", "e"]


def test_anova_is_scipys():
    X, y = traffic(300, 10)
    np.testing.assert_allclose(selected("anova", X, y).scores_[3:], f_oneway(X[y, 3:], X[~y, 3:]).statistic)


def test_the_two_drift_rankings():
    drift = pd.DataFrame(
        {
            "feature": list("fedcba"),
            "ks": [0, 0.01, 0.9, 0.5, 0.02, 0.3],
            "wasserstein": [0, 5, 0.1, 1, 100, 2],
        }
    )
    for name, expected in (("wasserstein", ["d", "f"]), ("ks_wasserstein", ["e", "f"])):
        assert list(selected(name, np.zeros((3, 6)), drift=drift).get_feature_names_out()) == expected


def test_principal_components_have_the_largest_variances_of_the_correlation_matrix():
    random = np.random.default_rng(0)
    X = pd.DataFrame(random.normal(size=(300, 6)) @ random.normal(size=(6, 6)), columns=list("abcdef"))
    np.testing.assert_allclose(
        selected("pca", X).transform(X).var(axis=0), np.linalg.eigvalsh(X.corr())[:3:-1]
    )
