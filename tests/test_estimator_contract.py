"""What every registered selector and classifier must do.

A module may set `QUICK` to parameters that make a fit on a few hundred rows take well under a second.
"""

import pickle
from importlib import import_module

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from dea_ids.features.drift import drift_table
from dea_ids.features.selectors import SELECTORS
from dea_ids.models.classifiers import CLASSIFIERS
from dea_ids.registry import Method


@pytest.fixture(scope="module")
def rows():
    random = np.random.default_rng(0)
    y = (random.random(400) < 0.4).astype(int)
    X = pd.DataFrame(random.normal(size=(400, 8)), columns=list("abcdefgh"))
    X[["a", "b"]] += 4 * y[:, None]
    return X, y


def build(registry, name, X):
    try:
        module = import_module(registry.module_of(name))
    except ModuleNotFoundError as error:
        if error.name not in ("torch", "safetensors"):
            raise
        pytest.skip("needs the extra 'deep'")
    target = X.assign(g=X["g"] + 5, h=X["h"] + 5)
    offered = {"drift": drift_table(X, target), "target": target, "random_state": 0}
    return registry.build(Method.of(name, **getattr(module, "QUICK", {})), offered)


@pytest.mark.parametrize("name", SELECTORS.names())
def test_selector(name, rows):
    X, y = rows
    before, selector = X.copy(), build(SELECTORS, name, X)
    selected = np.asarray(selector.fit(X, y).transform(X))
    assert selected.shape == (len(X), len(selector.get_feature_names_out()))
    assert 0 < selected.shape[1] <= X.shape[1]
    np.testing.assert_array_equal(clone(selector).fit(X, y).transform(X), selected)
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(selector)).transform(X), selected)
    assert len(make_pipeline(clone(selector), LogisticRegression()).fit(X, y).predict(X)) == len(X)
    pd.testing.assert_frame_equal(X, before)


@pytest.mark.parametrize("name", CLASSIFIERS.names())
def test_classifier(name, rows):
    X, y = rows
    before, model = X.copy(), build(CLASSIFIERS, name, X)
    with pytest.raises(NotFittedError):
        model.predict(X)
    probabilities = model.fit(X, y).predict_proba(X)
    assert list(model.classes_) == [0, 1]
    np.testing.assert_allclose(probabilities.sum(axis=1), 1, atol=1e-5)
    assert (model.predict(X) == y).mean() > 0.85
    np.testing.assert_allclose(clone(model).fit(X, y).predict_proba(X), probabilities, atol=1e-6)
    pd.testing.assert_frame_equal(X, before)
