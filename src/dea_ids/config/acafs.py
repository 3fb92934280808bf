"""Settings: the ACAFS study."""

from typing import Annotated, Literal

from pydantic import Field

from dea_ids.config.base import Section
from dea_ids.config.paper import Seed, Share

Classifier = Literal["xgboost", "forest", "lightgbm", "two_stage_cnn", "tab_transformer"]


class ClassAwareSelection(Section):
    """The selector."""

    alpha: float = Field(default=0.6, ge=0, le=1)
    """The weight of global mutual information in the composite score. The worst class has the rest."""
    permutations: int = Field(default=100, ge=10, le=10_000)
    """Shuffles of the labels behind the threshold."""
    quantile: float = Field(default=0.99, gt=0, lt=1)
    """The quantile of their scores that a significant feature exceeds."""
    pool_size: int = Field(default=40, ge=1)
    """The most features that stage 1 passes on, unless covering every class takes more."""
    tolerance: float = Field(default=0.01, ge=0)
    """How far below the best macro-F1 stage 2's choice may be."""
    std_weight: float = Field(default=1.0, ge=0)
    """Stage 2's penalty on the spread of macro-F1 over the folds."""
    recall_weight: float = Field(default=1.0, ge=0)
    """Stage 2's reward for the recall of each rare class."""
    rare_classes: int = Field(default=2, ge=0)
    """How many of the smallest attack classes count as rare. The paper names two."""
    candidates: int = Field(default=8, ge=2)
    """Feature counts that stage 2 tries, evenly spaced. This value and the next three are ours."""
    folds: int = Field(default=5, ge=2)
    """Folds of stage 2."""
    rows: int = Field(default=4000, ge=20)
    """The most training rows, and validation rows, of a fold. The largest classes are thinned first."""
    rounds: int = Field(default=10, ge=1)
    """Boosting rounds of stage 2's XGBoost model."""


class Balancing(Section):
    """Capping and SMOTE-Tomek, on training rows. The paper sizes each class by hand; the rules are ours."""

    rows: int = Field(default=60_000, ge=20)
    """The largest classes are capped until at most this many rows are left."""
    floor: float = Field(default=0.15, ge=0, le=1)
    """SMOTE raises each class to this share of the largest. The paper has 20,000 to 30,000 of 150,000."""
    neighbours: int = Field(default=5, ge=1)
    """SMOTE's neighbours."""
    tomek: bool = True
    """Whether Tomek links are removed. Their cost grows with the square of `rows`."""


class Networks(Section):
    """The two-stage CNN and the TabTransformer, which need the extra `deep`."""

    enabled: bool = True
    """Whether they join the trees when the extra is installed."""
    epochs: int = Field(default=10, ge=1)
    """The most epochs."""
    epoch_rows: int = Field(default=20_000, ge=100)
    """The most rows in an epoch. The value is ours."""


class Sweeps(Section):
    """The stage ablation, the comparison of selectors, and the sweeps."""

    classifier: Classifier = "xgboost"
    """The classifier that judges each selection. The paper's is `two_stage_cnn`."""
    rows: int = Field(default=12_000, ge=20)
    """Stands for `balancing.rows` in these many fits. The value is ours."""
    alpha: list[Share] = Field(default=[0.2, 0.4, 0.6, 0.8, 1.0])
    """The values of `selection.alpha` (Table 4)."""
    permutations: list[Annotated[int, Field(ge=10, le=10_000)]] = Field(default=[25, 50, 100, 150, 200])
    """The values of `selection.permutations` (Table 5)."""
    seeds: list[Seed] = Field(default=[0, 7, 42, 123, 2024])
    """Seeds of the selection, the balancing and the classifier (Table 6). The split stays the same."""


class Acafs(Section):
    """The ACAFS study."""

    grouping: str = "family"
    """The classes: `family`, `label`, `binary`, or a grouping of the data set's description."""
    selection: ClassAwareSelection = Field(default_factory=ClassAwareSelection)
    balancing: Balancing = Field(default_factory=Balancing)
    networks: Networks = Field(default_factory=Networks)
    sweeps: Sweeps = Field(default_factory=Sweeps)
