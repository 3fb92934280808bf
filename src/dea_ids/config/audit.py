"""Settings: the shortcut audit and the pools of equal windows."""

from dea_ids.config.base import Section


class Audit(Section):
    """The shortcut audit and the pools of equal windows."""
