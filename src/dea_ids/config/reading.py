"""Settings of the reader."""

from pydantic import Field

from dea_ids.config.base import Section


class Reading(Section):
    """How tables are read. The known data sets need none of this."""

    label_column: str | None = None
    """The label column of a table of your own. Every other column is a feature, text columns included."""
    benign_labels: list[str] = Field(default=["benign", "normal", "0"])
    """The labels that mean benign in a table of your own, whatever their case."""
    identifiers: list[str] = Field(default=[])
    """Columns of a table of your own that are not features, such as addresses and times."""
    extra_labels: dict[str, str] = Field(default={})
    """Labels that a known data set does not have, each with its family, as in `{MyScan: Recon}`."""


class Split(Section):
    """How data that has no train/test split of its own is split."""

    test_share: float = Field(default=0.2, gt=0, lt=1)
    """The share of each class that goes to the test side."""
    block_rows: int = Field(default=200, ge=1)
    """Where order means something, this many consecutive rows stay on one side (fewer in small classes)."""
