"""Settings: the WOA boosting study."""

from dea_ids.config.base import Section


class Woa(Section):
    """The WOA boosting study."""
