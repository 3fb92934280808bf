from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import multivariate_normal

from dea_ids.detector.likeliest import FEW_KINDS, likeliest
from dea_ids.detector.novelty import COARSE, Novelty


def fit(benign, kinds, seed=0, read=None):
    read = np.ones(len(benign), bool) if read is None else np.array(read)
    return Novelty.fit(
        benign.astype(np.float32), read, replace(COARSE, kinds=kinds), np.random.default_rng(seed)
    )


def two_kinds(random):
    """Shares that rise together in one kind of traffic, and against each other in the other."""
    along, noise = random.uniform(-0.15, 0.15, (2, 1000)), random.normal(0, 0.005, (3, 2000))
    first = np.array([0.5 + along[0], 0.5 + along[0], np.full(1000, 0.1)])
    second = np.array([0.5 + along[1], 0.5 - along[1], np.full(1000, 0.9)])
    return np.hstack([first, second]) + noise


@pytest.mark.parametrize("seed", range(3))
def test_what_is_usual_in_one_kind_of_traffic_stands_out_in_another(seed):
    benign = two_kinds(np.random.default_rng(seed))
    model = fit(benign, 6, seed)
    usual, misplaced = model.scores(np.array([[0.62, 0.62, 0.1], [0.62, 0.38, 0.1]], np.float32).T)
    assert usual < np.quantile(model.scores(benign), 0.99) and misplaced > model.scores(benign).max()


@pytest.mark.parametrize("seed", range(3))
def test_the_score_follows_the_likelihood_of_the_likeliest_gaussian(seed):
    random = np.random.default_rng(seed)
    model, windows = fit(two_kinds(random), 4, seed), random.random((3, 3000)).astype(np.float32)
    windows[:seed] = 0.4  # Features that do not vary take another path.
    points, costs = model.standardise(windows).T, []
    for centre, whitener, surcharge in zip(model.centres, model.whiteners, model.surcharges, strict=True):
        gaussian = multivariate_normal(centre, np.linalg.inv(whitener.T @ whitener))
        costs.append(2 * (gaussian.logpdf(centre) - gaussian.logpdf(points)) + surcharge)
    assert np.expm1(model.scores(windows)) == pytest.approx(np.min(costs, axis=0), rel=1e-4)
    assert model.departures(windows) == pytest.approx(points - model.centres[np.argmin(costs, 0)], abs=1e-4)
    assert model.shares(windows).sum(axis=1) == pytest.approx(1)


@given(st.integers(0, 1000), st.sampled_from([1, FEW_KINDS, FEW_KINDS + 1, 96]), st.integers(1, 9))
def test_ruling_kinds_out_never_loses_the_likeliest(seed, kinds, features):
    random = np.random.default_rng(seed)
    centres, whiteners = random.normal(size=(kinds, features)), random.normal(size=(kinds, *[features] * 2))
    points, surcharges = random.normal(size=(features, random.choice([1, 200]))), random.random(kinds)
    points[random.random(features) < 0.3] = 0.5
    costs = ((whiteners @ (points - centres[..., None])) ** 2).sum(axis=1) + surcharges[:, None]
    chosen = likeliest(points, centres, whiteners, surcharges)
    assert costs[chosen, np.arange(len(chosen))] == pytest.approx(costs.min(axis=0), abs=1e-4)


def test_identical_windows_make_one_kind_and_an_unread_feature_moves_nothing():
    model = fit(np.full((2, 50), 0.5), 12, read=[True, False])
    same, unread, moved = model.scores(np.array([[0.5, 0.5], [0.5, 900], [0.9, 0.5]], np.float32).T)
    assert len(model.centres) == 1 and same == unread < moved
