"""From a pool's columns, with their text and missing cells, to finite numbers."""

from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin


class Encoder(TransformerMixin, BaseEstimator):
    """One column out for each column in, so that selectors and explanations keep the names.

    Text becomes its rank by frequency in the training rows, and unseen text the next rank.
    A missing number becomes the training median. `scale` divides each column by its standard deviation, for
    methods that measure distances. Nothing is centred, since that would cost small values their digits.
    """

    def __init__(self, scale: bool = False) -> None:
        self.scale = scale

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
        self.scales_: dict[Any, float] = {}
        if self.scale:
            encoded = self.transform(X)
            self.scales_ = encoded.std(ddof=0).where(encoded.min() < encoded.max(), 1).to_dict()
        return self

    def transform(self, X: pd.DataFrame) -> pd.DataFrame:
        encoded = X[self.feature_names_in_].fillna(self.medians_)
        for name, categories in self.categories_.items():
            ranks = pd.Index(categories).get_indexer(encoded[name])
            encoded[name] = np.where(ranks < 0, len(categories), ranks)
        limit, numbers = float(np.finfo(np.float32).max), encoded.astype(float)
        if self.scale and self.scales_:
            numbers = numbers.clip(-limit, limit) / [self.scales_[name] for name in numbers]
        return numbers.clip(-limit, limit)

    def plain(self) -> dict[str, Any]:
        """What was learnt, for a JSON file."""
        return {
            "features": self.feature_names_in_.tolist(),
            "categories": self.categories_,
            "medians": self.medians_,
            "scales": self.scales_,
        }

    @classmethod
    def from_plain(cls, plain: dict[str, Any]) -> Self:
        encoder = cls(scale=bool(plain["scales"]))
        encoder.feature_names_in_ = np.array(plain["features"], object)
        encoder.categories_, encoder.medians_ = plain["categories"], plain["medians"]
        encoder.scales_ = plain["scales"]
        return encoder
