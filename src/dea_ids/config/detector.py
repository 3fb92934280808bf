"""Settings: the family-aware detector and its comparison."""

from typing import Annotated

from pydantic import Field, PositiveInt

from dea_ids.config.base import Section


class Detector(Section):
    """The family-aware detector. It is ours, and so are these values."""

    window_packets: int | None = Field(default=None, ge=1)
    """Packets in a window, for CIC tables. By default 100, where rows can be merged to that."""
    benign_windows: int = Field(default=60_000, ge=100)
    """The most benign windows in a pool."""
    class_windows: int = Field(default=4000, ge=50)
    """The most windows of each attack class in a pool."""
    confidence: float = Field(default=0.95, ge=0.5, lt=1)
    """How sure the threshold must be that the false-alarm rate is within `fpr_budget`."""
    block_windows: int | None = Field(default=None, ge=1)
    """Consecutive windows that stay together in validation. By default 1,000 packets' worth, or 50 flows."""
    folds: int | None = Field(default=None, ge=2, le=20)
    """Models that each score the blocks they have not seen. By default 10; 5 from 10,000 benign windows."""
    trees: int = Field(default=150, ge=1)
    """Boosted trees that tell attacks from benign traffic."""
    tree_leaves: int = Field(default=10, ge=2, le=128)
    """The most leaves of each."""
    random_trees: int = Field(default=12, ge=0)
    """Extremely randomised trees that vote beside them."""
    benign_kinds: int | None = Field(default=None, ge=1, le=1000)
    """Gaussians that stand for the benign traffic. By default 12; 96 for flows without labelled attacks.
    A varied network may need more; they slow scoring."""
    trusted_benign: int = Field(default=2745, ge=10)
    """The most benign windows that the comparison adds to its `fewshot_rows` labels. This is the paper's."""
    compared_budgets: list[Annotated[float, Field(gt=0, lt=1)]] = Field(default=[0.01, 0.001])
    """The comparison's false-alarm budgets, besides `fpr_budget`."""
    label_counts: list[PositiveInt] = Field(default=[100, 300, 3000])
    """Further numbers of labels at which recall is measured."""
    repeats: int = Field(default=5, ge=1)
    """Seeds that the comparison on equal windows is averaged over."""
