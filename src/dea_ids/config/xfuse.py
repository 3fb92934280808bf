"""Settings: the X-FuseRLSTM study."""

from pydantic import Field

from dea_ids.config.base import Section


class XFuseNetwork(Section):
    """The networks and their training. The values are ours unless the paper is named."""

    components: int = Field(default=91, ge=1, le=192)
    """Principal components kept of the 192 fused features. 91 is the input size of the paper's LSTM."""
    tokens: int = Field(default=16, ge=1)
    """The most tokens of the sparse transformer. With more features than this, neighbours share a token."""
    bins: int = Field(default=48, ge=4, le=1024)
    """The most bins in the piecewise-linear encoding of a feature."""
    cap: int = Field(default=50_000, ge=10)
    """Larger classes are cut to this many training rows, as in the paper's TON_IoT."""
    floor: int = Field(default=1000, ge=0)
    """SMOTE raises smaller classes to this many training rows, but never past the largest class.
    The paper raises them all to the largest: set it to `cap` for that."""
    epochs: int = Field(default=20, ge=1)
    """The most epochs of the deep encoder and the transformer."""
    head_epochs: int = Field(default=3, ge=1)
    """The most epochs of each classifier on the components. More do worse on attacks not trained on."""
    epoch_rows: int = Field(default=100_000, ge=100)
    """The most rows in an epoch. Past it, each epoch draws its own."""
    batch_size: int = Field(default=256, ge=16)
    """The most rows in a step."""
    learning_rate: float = Field(default=0.003, gt=0, le=1)
    """The peak of the learning rate."""
    patience: int = Field(default=5, ge=1)
    """Training stops after this many epochs without a lower validation loss, counted from halfway."""


class XFuseExplain(Section):
    """SHAP and LIME. The values are ours."""

    rows: int = Field(default=120, ge=1)
    """Test rows that get SHAP values, shared evenly among the classes, with at least one of each."""
    references: int = Field(default=64, ge=1)
    """Training rows that each is compared with. More give less sampling noise."""
    lime_samples: int = Field(default=20_000, ge=100)
    """Altered copies of a row that LIME fits its linear model to."""


class XFuse(Section):
    """The X-FuseRLSTM study."""

    groupings: list[str] = Field(default=[])
    """The classes to tell apart: `binary`, `family`, `label`, or a grouping that the data set names.
    By default the paper's: `category` (6 classes) and `label` (19) for CICIoMT2024, else `family`."""
    network: XFuseNetwork = Field(default_factory=XFuseNetwork)
    explain: XFuseExplain = Field(default_factory=XFuseExplain)
