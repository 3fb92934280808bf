"""Settings of the demo."""

from pydantic import Field

from dea_ids.config.base import Section


class Demo(Section):
    """The simulated data that is used when no data is named."""

    scale: float = Field(default=1.0, ge=0.05, le=100)
    """Multiplies the length of every simulated capture."""
    seed: int = Field(default=7, ge=0)
    """Seeds the simulator."""
