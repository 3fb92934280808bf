"""What the selectors share."""

from typing import Any

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.utils.validation import check_is_fitted


class MaskSelector(SelectorMixin, BaseEstimator):
    """A selector whose `fit` calls `validate_data` and sets the boolean `support_`."""

    support_: np.ndarray

    def _get_support_mask(self) -> np.ndarray:
        check_is_fitted(self)
        return self.support_

    def column_names(self) -> Any:
        """The fitted columns' names, or their positions where they have none."""
        return getattr(self, "feature_names_in_", np.arange(self.n_features_in_))
