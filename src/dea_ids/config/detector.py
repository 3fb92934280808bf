"""Settings: the family-aware detector and its comparison."""

from dea_ids.config.base import Section


class Detector(Section):
    """The family-aware detector and its comparison."""
