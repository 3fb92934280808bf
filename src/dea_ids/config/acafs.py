"""Settings: the ACAFS study."""

from dea_ids.config.base import Section


class Acafs(Section):
    """The ACAFS study."""
