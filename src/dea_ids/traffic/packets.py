"""Packets as columns: what the simulator and the capture reader give, and the window code takes."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np

ICMP, IGMP, TCP, UDP = 1, 2, 6, 17
FIN, SYN, RST, PSH, ACK, URG, ECE, CWR = (1 << bit for bit in range(8))


@dataclass(frozen=True)
class Packets:
    """IPv4 and ARP frames, one element of each array a frame."""

    time: np.ndarray
    """Unix time in seconds."""
    length: np.ndarray
    """The frame's length in bytes."""
    is_arp: np.ndarray
    source: np.ndarray
    """The IPv4 address as an integer; for ARP, the sender's."""
    destination: np.ndarray
    protocol: np.ndarray
    """The IP protocol number; 0 for ARP."""
    ttl: np.ndarray
    transport: np.ndarray
    """TCP or UDP where the frame holds that header, else 0: later fragments hold none."""
    source_port: np.ndarray
    destination_port: np.ndarray
    flags: np.ndarray
    header_length: np.ndarray
    """The TCP header's bytes, 8 for UDP, else 0."""

    def __len__(self) -> int:
        return len(self.time)

    def __getitem__(self, which: slice | np.ndarray) -> Packets:
        return Packets(*(getattr(self, column.name)[which] for column in fields(self)))

    @classmethod
    def concatenate(cls, parts: Sequence[Packets]) -> Packets:
        return cls(
            *(np.concatenate([getattr(part, column.name) for part in parts]) for column in fields(cls))
        )

    def in_time_order(self) -> Packets:
        return self[np.argsort(self.time, kind="stable")]
