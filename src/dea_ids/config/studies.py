"""Settings that the studies of one data set share."""

from typing import Literal

from pydantic import Field

from dea_ids.config.base import Section

Protocol = Literal["sound", "paper"]


class Studies(Section):
    """What `woa`, `acafs` and `xfuse` share."""

    protocols: list[Protocol] = Field(default=["sound"], min_length=1)
    """`sound` splits in blocks, keeps copies of a row on one side, and leaves out identifiers and shortcuts.
    `paper` splits rows at random and keeps every column, as the papers do. Name both to compare them."""
    max_rows: int = Field(default=250_000, ge=100)
    """The most rows on each side of the split. Past it, the largest classes are thinned first."""
