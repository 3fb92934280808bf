"""Settings: how captures become windows."""

from ipaddress import IPv4Network
from pathlib import Path
from typing import Literal

from pydantic import Field, field_validator

from dea_ids.config.base import Section

PRIVATE_NETWORKS = ["10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "169.254.0.0/16", "100.64.0.0/10"]


class Windowing(Section):
    """How windows are made from packets."""

    window: int = Field(default=10, ge=1, le=100_000)
    """The packets in a window."""
    columns: Literal["original", "revised"] = "original"
    """The release of CIC's features to compute. It must be that of the tables that are used beside them."""
    by_host: bool = False
    """Whether each local device has windows of its own, in place of windows of the whole link."""
    local_networks: list[str] = Field(default=PRIVATE_NETWORKS, min_length=1)
    """The addresses of the local devices, for `by_host`."""

    @field_validator("local_networks")
    @classmethod
    def _are_networks(cls, networks: list[str]) -> list[str]:
        return [str(IPv4Network(network, strict=False)) for network in networks]

    def windowing(self) -> Windowing:
        """These four settings alone."""
        return Windowing(**{name: getattr(self, name) for name in Windowing.model_fields})


class Captures(Windowing):
    """How captures become windows, and an analyst's verdicts on them. See docs/captures.md."""

    labels: str | None = None
    """A CSV file of verdicts on the target's traffic, by row or by time range. They go into the next fit."""

    @field_validator("labels")
    @classmethod
    def _absolute(cls, path: str | None) -> str | None:
        return str(Path(path).expanduser().absolute()) if path else None
