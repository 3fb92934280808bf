"""From a pool's columns, with their text and missing cells, to finite numbers."""

from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin


class Encoder(TransformerMixin, BaseEstimator):
    """One column out for each column in, so that selectors and explanations keep the names.

    Text becomes its rank by frequency in the training rows, and unseen text the next rank.
    A missing number becomes the training median.
    """

    def fit(self, X: pd.DataFrame, y: Any = None) -> Self:
        self.feature_names_in_ = X.columns.to_numpy()
        texts = X.select_dtypes(exclude="number")
        self.categories_ = {
            name: texts[name]
            .value_counts()
            .sort_index()
            .sort_values(ascending=False, kind="stable")
            .index.tolist()
            for name in texts
        }
        self.medians_ = X.select_dtypes("number").median().fillna(0).to_dict()
        return self

    def transform(self, X: pd.DataFrame) -> pd.DataFrame:
        encoded = X[self.feature_names_in_].fillna(self.medians_)
        for name, categories in self.categories_.items():
            ranks = pd.Index(categories).get_indexer(encoded[name])
            encoded[name] = np.where(ranks < 0, len(categories), ranks)
        limit = float(np.finfo(np.float32).max)
        return encoded.astype(float).clip(-limit, limit)
