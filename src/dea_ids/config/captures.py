"""Settings: how captures become windows."""

from dea_ids.config.base import Section


class Captures(Section):
    """How captures become windows."""
