"""Settings of the DEA-IDS paper's experiments."""

from typing import Annotated

from pydantic import Field

from dea_ids.config.base import Section

Count = Annotated[int, Field(ge=1)]
Seed = Annotated[int, Field(ge=0, lt=2**31)]
Share = Annotated[float, Field(ge=0, le=1)]
Rate = Annotated[float, Field(gt=0, lt=1)]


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
    ks_thresholds: list[Share] = Field(default=[0.05, 0.075, 0.1, 0.125, 0.15, 0.2], min_length=1)
    """The thresholds of Table 2."""
    fewshot_sizes: list[Count] = Field(default=[10, 50, 100, 250, 500, 1000, 2000], min_length=1)
    """The few-shot sizes of Table 3."""
    fewshot_seeds: list[Seed] = Field(default=[101, 202, 303, 404, 505, 606, 707, 808, 909])
    """The seeds of Table 3's draws, besides `seed`."""
    calibration_rows: list[Count] = Field(default=[50, 100, 250, 500, 1000])
    """The numbers of benign rows that Table 25 measures drift on, besides all of them."""
    contamination: list[Share] = Field(default=[0.0, 0.01, 0.05, 0.1], min_length=1)
    """The shares of those benign rows that Table 26 replaces with attacks."""
    pool_seeds: list[Seed] = Field(default=[7, 123, 2024, 999])
    """The seeds of Table 27's pools, besides `seed`."""
    target_fprs: list[Rate] = Field(default=[0.001, 0.01, 0.05], min_length=1)
    """The operating points of Table 24."""
    partial_auc_fpr: Rate = 0.05
    """The partial AUC of Table 24 runs up to this false-positive rate."""
    validation_rows: Count = 5000
    """Target training rows, outside the few-shot draw, on which Table 24 chooses thresholds."""
    held_out_share: Rate = 0.2
    """The share of the source pool that tests the MLP in its own domain (Table 6). Ours, not the paper's."""
    coral_regularisation: float = Field(default=1.0, gt=0)
    """Added to the variances of the standardised features in CORAL (Table 17). Ours, not the paper's."""
    logistic_iterations: Count = 1000
    """The most iterations of a logistic regression (Tables 20 and 22). Ours, not the paper's."""
