"""Settings: the shortcut audit."""

from pydantic import Field

from dea_ids.config.base import Section


class Audit(Section):
    """The shortcut audit."""

    rows: int = Field(default=100_000, ge=100)
    """The most rows of each side that the audit draws. The value is ours."""
