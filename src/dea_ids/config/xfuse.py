"""Settings: the X-FuseRLSTM study."""

from dea_ids.config.base import Section


class XFuse(Section):
    """The X-FuseRLSTM study."""
