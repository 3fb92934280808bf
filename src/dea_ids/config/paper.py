"""Settings of the DEA-IDS paper's experiments."""

from pydantic import Field

from dea_ids.config.base import Section


class XGBoost(Section):
    """The paper's classifier (section 4.7)."""

    n_estimators: int = Field(default=200, ge=1)
    """Trees."""
    max_depth: int = Field(default=6, ge=1)
    """The depth of a tree."""
    learning_rate: float = Field(default=0.1, gt=0, le=1)
    """The shrinkage of each tree."""
    subsample: float = Field(default=0.8, gt=0, le=1)
    """The share of rows that each tree sees."""
    colsample_bytree: float = Field(default=0.8, gt=0, le=1)
    """The share of features that each tree sees."""


class Paper(Section):
    """The paper's further tables and figures."""

    shap_rows: int = Field(default=2000, ge=2)
    """Training rows of each domain that SHAP explains. The paper gives no number; this one is ours."""
