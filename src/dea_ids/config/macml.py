"""Settings: the MACML study."""

from dea_ids.config.base import Section


class Macml(Section):
    """The MACML study."""
