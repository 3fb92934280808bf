"""Principal components in place of features: a control of the DEA-IDS paper (Table 20)."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.decomposition import PCA
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.validation import check_is_fitted, validate_data

from dea_ids.features.selectors._ranked import PAPER_SIZE


class Components(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    """The first `k` principal components of the standardised rows."""

    def __init__(self, k: int = PAPER_SIZE) -> None:
        self.k = k

    def fit(self, X: Any, y: Any = None) -> Self:
        X = validate_data(self, X)
        self._n_features_out = min(self.k, *X.shape)
        components = PCA(self._n_features_out, svd_solver="covariance_eigh")
        self.projection_ = make_pipeline(StandardScaler(), components).fit(X)
        return self

    def transform(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        return self.projection_.transform(validate_data(self, X, reset=False))


METHOD = Components
QUICK = {"k": 2}
