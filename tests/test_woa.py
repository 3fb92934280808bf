import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import f1_score, roc_auc_score

from dea_ids.errors import InputError
from dea_ids.features.folds import ALWAYS_TRAINS, block_folds, capped_splits
from dea_ids.features.selectors.woa import WhaleSelector
from dea_ids.features.whales import Race, Space, random_search, whale_search
from dea_ids.models.classifiers.xgboost_trees import XGBoostTrees
from dea_ids.models.hierarchy import HierarchicalClassifier
from dea_ids.models.tuning import tune


def three_classes(rows=600, width=12):
    """Column 0 parts benign from attack, column 1 the attacks, and the last is constant."""
    random = np.random.default_rng(0)
    codes = random.integers(3, size=rows)
    X = random.normal(size=(rows, width))
    X[:, 0] += 4 * (codes > 0)
    X[:, 1] += 4 * (codes == 2)
    X[:, -1] = 7
    return X, np.array(["Benign", "Alpha", "Omega"])[codes]


def unguided(width, most):
    return Space.from_gains(np.zeros(width), 0.9, most)


def test_the_search_keeps_what_both_stages_need_within_its_share():
    selector = WhaleSelector(population=8, iterations=6, folds=3, rounds=4).fit(*three_classes())
    assert selector.support_[:2].all()
    assert not selector.support_[-1]
    assert selector.support_.sum() <= 0.6 * 12


@pytest.mark.parametrize(
    ("core_gain", "most", "core", "start"),
    [(0.9, 5, [1, 3, 4], [0, 1, 3, 4]), (0.9, 2, [1, 3], [1, 3]), (0, 3, [], [1, 3, 4])],
)
def test_every_subset_holds_the_core_and_the_start_has_the_most_gain(core_gain, most, core, start):
    space = Space.from_gains(np.array([5.0, 60, 0, 25, 10]), core_gain, most)
    assert np.flatnonzero(space.core).tolist() == core
    assert np.flatnonzero(space.subset_at(space.start)).tolist() == start
    for whale in space.pod(20, np.random.default_rng(0)):
        assert np.abs(whale).max() <= 1
        assert space.subset_at(whale)[core].all()
        assert space.subset_at(whale).sum() <= most


def test_no_penalty_drops_the_core_unless_it_is_turned_off():
    search = WhaleSelector(population=8, iterations=6, folds=2, repeats=2, rounds=3, size_penalty=10)
    assert search.fitness(*three_classes()).trials.folds == 4
    assert search.fit(*three_classes()).support_[:2].all()
    assert search.core_[:2].all()
    assert search.set_params(core_gain=0).fit(*three_classes()).support_.sum() == 1


def test_the_fitness_is_equation_2():
    X, y = three_classes()
    fitness = WhaleSelector(auc_weight=0.3, f1_weight=0.7, size_penalty=0.2).fitness(X, y)
    mask = np.arange(11) % 3 == 0
    trial, benign = fitness.trials.run(np.flatnonzero(mask), 1), 1
    auc = roc_auc_score(trial.truth == benign, trial.probabilities[:, benign])
    f1 = f1_score(trial.truth, trial.probabilities.argmax(axis=1), average="macro")
    assert fitness(mask, 1) == pytest.approx(0.3 * auc + 0.7 * f1 - 0.2 * 4 / 12)


def test_whales_beat_a_random_search_with_as_many_evaluations():
    worth = np.where(np.arange(40) % 4 == 0, 0.02, -0.005)
    leads = []
    for seed in range(10):
        whales, chance = (Race(lambda mask, _: worth @ mask, 5, 0.002) for _ in range(2))
        counts = whale_search(whales, unguided(40, 24), 16, 20, np.random.default_rng(seed))
        random_search(chance, unguided(40, 24), counts[-1], np.random.default_rng(seed))
        assert chance.standings.evaluations == whales.standings.evaluations
        assert whales.standings.fits < 16 * 21 * 5 / 4
        assert whales.standings.trace == sorted(whales.standings.trace)
        assert whales.standings.trace[-1] == pytest.approx(worth @ whales.standings.leader)
        leads.append(whales.standings.trace[-1] - chance.standings.trace[-1])
    assert np.mean(leads) > 0.02


@pytest.mark.parametrize(
    ("scores", "fits", "leads"),
    [
        ([-2, 9, 9, 9], 1, False),
        ([0, 0, 9, 9], 2, False),
        ([0, 1, -2, 9], 3, False),
        ([-0.5, 1, 0, 0], 4, True),
    ],
)
def test_a_subset_has_slack_in_the_first_deal_and_must_then_stay_ahead(scores, fits, leads):
    race = Race(lambda mask, fold: scores[fold] * mask[1], 4, slack=1, repeats=2)
    race.enter(np.array([True, False]))
    assert race.enter(np.array([True, True])) == leads
    assert race.standings.fits == 4 + fits


def test_an_empty_subset_is_counted_and_never_chosen():
    race = Race(lambda mask, _: -float(mask.sum()), 2, 0)
    whale_search(race, unguided(2, 2), 6, 10, np.random.default_rng(0))
    assert race.standings.empty_subsets > 0
    assert race.standings.leader.sum() == 1
    assert race.standings.evaluations <= 3


@given(st.lists(st.integers(1, 60), min_size=1, max_size=5), st.integers(2, 6))
def test_folds_are_stratified_blocks_and_every_class_always_trains(sizes, folds):
    codes = np.repeat(np.arange(len(sizes)), sizes)
    fold_of = block_folds(codes, folds, np.random.default_rng(0))
    for code, size in enumerate(sizes):
        own = fold_of[codes == code]
        assert (own == ALWAYS_TRAINS).all() if size == 1 else len(set(own)) == min(size, folds)
        assert np.count_nonzero(np.diff(own)) < 5 * folds
    if max(sizes) == 1:
        with pytest.raises(InputError, match="two training rows"):
            capped_splits(codes, folds, 20, np.random.default_rng(0))
        return
    for train, validation in capped_splits(codes, folds, 20, np.random.default_rng(0)):
        assert not set(train) & set(validation)
        assert len(set(codes[train])) == len(sizes)
        assert 0 < len(validation) <= 20 >= len(train)


def test_tuning_finds_the_depth_that_the_data_needs():
    X = np.random.default_rng(0).normal(size=(400, 2))
    y, random = X[:, 0] * X[:, 1] > 0, np.random.default_rng(0)
    best, table = tune(XGBoostTrees(n_estimators=10), {"max_depth": [1, 4]}, X, y, 5, 300, random)
    assert best == {"max_depth": 4}
    assert table["chosen"].tolist() == [False, True]


def test_the_hierarchy_names_types_within_their_family():
    X, y = three_classes()
    families = {"Benign": "alone", "Alpha": "pair", "Omega": "pair"}
    model = HierarchicalClassifier(XGBoostTrees(n_estimators=5), families).fit(X[:400], y[:400])
    assert model.within_["pair"].classes_.tolist() == ["Alpha", "Omega"]
    assert (model.predict(X[400:]) == y[400:]).mean() > 0.9
