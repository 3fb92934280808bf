import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import ks_2samp, spearmanr
from sklearn.feature_selection import mutual_info_classif
from sklearn.metrics import mutual_info_score
from support import DATA, needs_real_data

from dea_ids.data.reference import DataReference
from dea_ids.data.study_pool import StudyPool
from dea_ids.features.binning import quantile_bins
from dea_ids.features.class_aware import Relevance
from dea_ids.features.information import count_table, information, one_against_rest, permuted_tables
from dea_ids.features.selectors.acafs import ClassAwareSelector
from dea_ids.features.selectors.mrmr import MinimumRedundancy
from dea_ids.jobs.study_pools import draw_train
from dea_ids.studies.rows import StudyRows

pairs = st.lists(st.tuples(st.integers(0, 5), st.integers(0, 3)), min_size=1, max_size=60)


@given(pairs)
def test_information_is_that_of_scikit_learn(rows):
    values, codes = np.array(rows).T
    table = count_table(values, codes)
    assert information(table) == pytest.approx(mutual_info_score(values, codes), abs=1e-12)
    by_class = [mutual_info_score(values, codes == code) for code in range(codes.max() + 1)]
    assert one_against_rest(table) == pytest.approx(by_class, abs=1e-12)


@given(pairs)
def test_permuted_tables_keep_both_margins(rows):
    table = count_table(*(np.unique(column, return_inverse=True)[1] for column in np.array(rows).T))
    tables = permuted_tables(table, 20, np.random.default_rng(0))
    assert (tables >= 0).all()
    assert (tables.sum(axis=1) == table.sum(axis=0)).all()
    assert (tables.sum(axis=2) == table.sum(axis=1)).all()


def test_drawn_tables_score_as_shuffled_labels_do():
    random = np.random.default_rng(0)
    values, codes = random.integers(30, size=5000), random.choice(3, 5000, p=[0.9, 0.098, 0.002])
    shuffled = [information(count_table(values, random.permutation(codes))) for _ in range(500)]
    drawn = information(permuted_tables(count_table(values, codes), 500, random))
    assert ks_2samp(shuffled, drawn).pvalue > 0.01


@given(st.lists(st.sampled_from([0, 0, 0, 1e30]) | st.integers(-50, 50), min_size=1), st.integers(1, 12))
def test_bins_keep_the_order_and_none_is_empty(values, bins):
    column = np.sort(np.array(values, float))
    binned = quantile_bins(column[:, None], bins)[:, 0].astype(int)
    assert binned[0] == 0
    assert set(np.diff(binned)) <= {0, 1}
    assert not np.diff(binned)[np.diff(column) == 0].any()
    assert binned[-1] < 2 * bins


@pytest.mark.parametrize("kind", ["shifted", "flag"])
def test_a_feature_that_only_a_rare_class_depends_on_is_kept_where_global_information_drops_it(kind):
    random = np.random.default_rng(0)
    y = random.permutation(np.repeat(["Benign", "DoS", "Scan", "Rare"], [5000, 2000, 970, 30]))
    X = pd.DataFrame(random.normal(size=(len(y), 50))).add_prefix("common")
    X = X.add(np.select([y == "DoS", y == "Scan"], [1.0, -1.0]), axis=0)
    X["noise"] = random.normal(size=len(y))
    X["planted"] = (y == "Rare") * 5 + (random.normal(size=len(y)) if kind == "shifted" else 0)
    selector = ClassAwareSelector(candidates=3, folds=3, rows=1000, rounds=5).fit(X, y)
    scores = selector.scores_.set_index("feature")
    assert scores.loc["planted", ["selected", "covers"]].tolist() == [True, "Rare"]
    assert scores["global_mi"].rank(ascending=False)["planted"] > selector.pool_size
    assert not scores.loc["noise", "selected"]
    assert selector.rare_classes_[0] == "Rare"
    assert scores["composite"].max() == 1


def test_noise_is_significant_about_as_often_as_the_quantile_says():
    random = np.random.default_rng(0)
    X, codes = random.normal(size=(1000, 400)), random.integers(3, size=1000)
    relevance = Relevance.measure(X, codes, 50, 0.95, random)
    assert 0.02 < relevance.significant.mean() < 0.09


def test_stage_2_takes_the_best_objective_among_the_admissible():
    random = np.random.default_rng(0)
    y = random.integers(2, size=1500)
    X = random.normal(size=(1500, 10)) + 0.7 * y[:, None]
    selector = ClassAwareSelector(candidates=4, folds=3).fit(X, y)
    table = selector.refinement_
    chosen = table[table["chosen"]].iloc[0]
    assert not table["admissible"].iloc[0]
    assert chosen["macro_f1"] >= table["macro_f1"].max() - 0.01
    assert chosen["objective"] == table["objective"][table["admissible"]].max()
    assert chosen["n_features"] == selector.support_.sum()


def test_mrmr_passes_over_a_copy():
    random = np.random.default_rng(0)
    y = random.integers(2, size=2000)
    strong, weak = random.normal(size=(2, 2000)) + [[2], [1]] * y
    selector = MinimumRedundancy(2).fit(np.column_stack([strong, 2 * strong, weak, 0 * weak]), y)
    assert selector.support_.tolist() == [True, False, True, False]


@needs_real_data
def test_real_features_rank_as_by_scikit_learn(tmp_path):
    draw_train(DataReference(location=str(DATA / "cse-cic-ids2018")), "sound", 4000, 0, tmp_path / "pool")
    rows = StudyRows.for_training(StudyPool.read(tmp_path / "pool"), "family")
    codes = np.unique(rows.y, return_inverse=True)[1]
    ours = Relevance.measure(rows.X, codes, 20, 0.99, np.random.default_rng(0)).overall
    assert spearmanr(ours, mutual_info_classif(rows.X.astype(float), codes, random_state=0))[0] > 0.9
