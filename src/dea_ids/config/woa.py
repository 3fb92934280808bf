"""Settings: the WOA boosting study."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from dea_ids.config.base import Section


class WhaleSearch(Section):
    """The whale search. The paper gives none of these values; all are ours."""

    population: int = Field(default=16, ge=2)
    """Whales."""
    iterations: int = Field(default=20, ge=1)
    """Moves of each whale."""
    auc_weight: float = Field(default=0.5, ge=0)
    """α in the fitness `α AUC + β F1 - λ (share of the features kept)`."""
    f1_weight: float = Field(default=0.5, ge=0)
    """β. F1 is the macro average over benign and every attack type."""
    size_penalty: float = Field(default=0.001, ge=0)
    """λ. Raise it for fewer features. It is small because the fitness underrates weak features."""
    max_share: float = Field(default=0.6, gt=0, le=1)
    """The largest share of the features that a subset may keep."""
    core_gain: float = Field(default=0.9, ge=0, le=1)
    """Every subset keeps the fewest features that hold this share of the gain of a model with all of them.
    With 0 the whales may drop any feature, as in the paper."""
    folds: int = Field(default=5, ge=2)
    """Folds of the fitness."""
    repeats: int = Field(default=3, ge=1)
    """How often the rows are dealt into folds. With one deal, the fittest subset is mostly the luckiest."""
    rows: int = Field(default=4000, ge=20)
    """The most training rows, and validation rows, of a fold. The largest classes are thinned first."""
    rounds: int = Field(default=10, ge=1)
    """Boosting rounds of the small XGBoost model behind the fitness."""
    slack: float = Field(default=0.002, ge=0)
    """A subset is given up once its folds so far add up to this much less than the best subset's. From
    the end of the first deal, it must be ahead."""

    @model_validator(mode="after")
    def _rewards_detection(self) -> Self:
        if not self.auc_weight + self.f1_weight:
            raise ValueError("auc_weight and f1_weight cannot both be 0")
        return self


class Tuning(Section):
    """The cross-validated grid search of each classifier and stage. The paper gives the folds alone."""

    folds: int = Field(default=5, ge=2)
    """Folds."""
    rows: int = Field(default=4000, ge=20)
    """The most training rows, and validation rows, of a fold. The largest classes are thinned first."""
    max_depth: list[Annotated[int, Field(ge=1)]] = Field(default=[6, 10], min_length=1)
    """The depths that are tried."""
    learning_rate: list[Annotated[float, Field(gt=0, le=1)]] = Field(default=[0.1, 0.3], min_length=1)
    """The learning rates that are tried."""


class Woa(Section):
    """The WOA boosting study."""

    grouping: str | None = None
    """The attack types: `label`, `family`, or a grouping of the data set's description. By default it is
    `merged_floods` (the paper's 14) for CICIoMT2024, and `label` for other data."""
    rounds: int = Field(default=100, ge=1)
    """Boosting rounds of the stages' classifiers. The value is ours."""
    reweighting: float = Field(default=1.0, gt=0, le=1)
    """In the reweighted variants, a row weighs its inverse class frequency to this power."""
    search: WhaleSearch = Field(default_factory=WhaleSearch)
    tuning: Tuning = Field(default_factory=Tuning)
