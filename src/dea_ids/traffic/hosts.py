"""Which local devices a packet belongs to."""

from collections.abc import Sequence
from ipaddress import IPv4Network

import numpy as np

NO_HOST = -1
"""Stands for the host of the packets that have no local end. They share windows, so that none is lost."""


def by_host(
    source: np.ndarray, destination: np.ndarray, local: Sequence[str]
) -> tuple[np.ndarray, np.ndarray]:
    """Pairs of a packet's index and a host, in the packets' order. A local packet belongs to both ends."""
    networks = [IPv4Network(network) for network in local]
    sends = _is_local(source, networks)
    # The netmask is not known, but x.x.x.255 is nearly always a broadcast address.
    receives = _is_local(destination, networks) & (destination != source) & (destination & 0xFF != 0xFF)
    pairs = np.flatnonzero(np.column_stack([sends | ~receives, receives]))
    return pairs // 2, np.column_stack([np.where(sends, source, NO_HOST), destination]).ravel()[pairs]


def _is_local(addresses: np.ndarray, networks: Sequence[IPv4Network]) -> np.ndarray:
    is_local = np.zeros(len(addresses), bool)
    for network in networks:
        is_local |= addresses & int(network.netmask) == int(network.network_address)
    return is_local
