"""The window features of CICIoT2023 and CICIoMT2024. resources/layouts/ says what each column means."""

from dataclasses import fields
from typing import Literal

import numpy as np

from dea_ids.traffic.flows import Flows, changes
from dea_ids.traffic.packets import ACK, CWR, ECE, FIN, ICMP, IGMP, PSH, RST, SYN, TCP, UDP, Packets

Release = Literal["original", "revised"]
Columns = dict[str, np.ndarray]

BUFFER_PACKETS = 20
FLAGS = {"fin": FIN, "syn": SYN, "rst": RST, "psh": PSH, "ack": ACK, "ece": ECE, "cwr": CWR}
# The original release's counts are misnamed, and so is its IRC port.
RUNNING_COUNTS = {"ack_count": FIN, "syn_count": SYN, "fin_count": RST, "urg_count": PSH, "rst_count": ACK}
SERVICES = {
    "HTTP": (TCP, 80),
    "HTTPS": (TCP, 443),
    "DNS": (UDP, 53),
    "Telnet": (TCP, 23),
    "SMTP": (TCP, 25),
    "SSH": (TCP, 22),
    "IRC": (TCP, 21),
}


def packet_records(piece: Packets, release: Release) -> Columns:
    """The packets' own fields, and what the release takes from their flows. NaN stands for no rate."""
    records = {field.name: getattr(piece, field.name) for field in fields(piece)}
    if release == "revised":
        return records
    flows = Flows(piece)
    duration = flows.duration_so_far(piece.time)
    return records | {
        "flow_duration": duration,
        "flow_bytes": flows.total_so_far(piece.length),
        "flow_rate": flows.packets_so_far() / np.where(duration > 0, duration, np.nan),
        **{name: flows.total_so_far(piece.flags & bit != 0) for name, bit in RUNNING_COUNTS.items()},
    }


class Windows:
    """Records cut into windows at `starts`. `position` counts the records of a stream from 0.

    A stream's records lie together, and begin at a multiple of `BUFFER_PACKETS`.
    """

    def __init__(self, records: Columns, position: np.ndarray, starts: np.ndarray) -> None:
        self._records, self._position, self._starts = records, position, starts
        self._packets = Packets(*(records[field.name] for field in fields(Packets)))
        self.counts = np.diff(starts, append=len(position))
        self.earliest = np.minimum.reduceat(self._packets.time, starts)
        self.latest = np.maximum.reduceat(self._packets.time, starts)

    def original(self) -> Columns:
        """Each column is the mean of one value a packet."""
        packets, records = self._packets, self._records
        is_clock = (self._position == 0) | (self._position % BUFFER_PACKETS == BUFFER_PACKETS - 1)
        is_dhcp = (packets.transport == UDP) & (
            (packets.source_port == 67) | (packets.destination_port == 68)
        )
        sizes, moments = _length_buffer(packets.length, self._position)
        rate = self._mean(records["flow_rate"])
        return {
            "flow_duration": self._mean(records["flow_duration"]),
            "Header_Length": self._mean(records["flow_bytes"]),
            "Protocol Type": self._mean(packets.protocol),
            "Duration": self._mean(packets.ttl),
            "Rate": rate,
            "Srate": rate,
            "Drate": np.zeros(len(rate)),
            **self._flag_shares(),
            **{name: self._mean(records[name]) for name in RUNNING_COUNTS},
            **self._protocol_shares(is_dhcp),
            **{name: self._mean(values) for name, values in sizes.items()},
            "Tot size": self._mean(packets.length),
            "IAT": self._mean(np.where(is_clock, packets.time, np.diff(packets.time, prepend=0.0))),
            **{name: self._mean(values) for name, values in moments.items()},
        }

    def revised(self) -> Columns:
        packets, counts = self._packets, self.counts
        lengths = packets.length.astype(np.float64)
        total = self._sum(lengths)
        with np.errstate(divide="ignore", invalid="ignore"):
            rate = counts / (self.latest - self.earliest)
            variance = np.maximum(counts * self._sum(lengths**2) - total**2, 0) / (counts * (counts - 1))
        counted = ("ack", "syn", "fin", "rst")
        return {
            "Header_Length": self._mean(packets.header_length),
            "Protocol Type": self.mode(packets.protocol).astype(np.float64),
            "Time_To_Live": self._mean(packets.ttl),
            "Rate": rate,
            **self._flag_shares(),
            **{f"{name}_count": self._sum(packets.flags & FLAGS[name] != 0) for name in counted},
            **self._protocol_shares(self._uses_port(UDP, 67) | self._uses_port(UDP, 68)),
            "Tot sum": total,
            "Min": np.minimum.reduceat(lengths, self._starts),
            "Max": np.maximum.reduceat(lengths, self._starts),
            "AVG": total / counts,
            "Std": np.sqrt(variance),
            "Tot size": total / counts,
            "IAT": self._mean(np.where(self._position > 0, np.diff(packets.time, prepend=0.0), 0)),
            "Number": counts.astype(np.float64),
            "Variance": variance,
        }

    def mode(self, values: np.ndarray) -> np.ndarray:
        """The most frequent of each window's 32-bit values, the smallest on a tie."""
        low = (1 << 32) - 1
        keys = np.sort(np.repeat(np.arange(len(self.counts)) << 32, self.counts) | values)
        runs = np.flatnonzero(changes(keys))
        keys = keys[runs]
        ranks = np.diff(runs, append=len(values)) << 32 | ~keys & low
        return ~np.maximum.reduceat(ranks, np.flatnonzero(changes(keys >> 32))) & low

    def _sum(self, values: np.ndarray) -> np.ndarray:
        if values.dtype == bool and not values.any():
            return np.zeros(len(self._starts))
        return np.add.reduceat(values.astype(np.float64, copy=False), self._starts)

    def _mean(self, values: np.ndarray) -> np.ndarray:
        return self._sum(values) / self.counts

    def _flag_shares(self) -> Columns:
        flags = self._packets.flags
        return {f"{name}_flag_number": self._mean(flags & bit != 0) for name, bit in FLAGS.items()}

    def _uses_port(self, transport: int, port: int) -> np.ndarray:
        packets = self._packets
        on_port = (packets.source_port == port) | (packets.destination_port == port)
        return on_port & (packets.transport == transport)

    def _protocol_shares(self, is_dhcp: np.ndarray) -> Columns:
        packets = self._packets
        indicators = {name: self._uses_port(*service) for name, service in SERVICES.items()} | {
            "TCP": packets.transport == TCP,
            "UDP": packets.transport == UDP,
            "DHCP": is_dhcp,
            "ARP": packets.is_arp,
            "ICMP": packets.protocol == ICMP,
            "IGMP": packets.protocol == IGMP,
            "IPv": ~packets.is_arp,
        }
        shares = {name: self._mean(values) for name, values in indicators.items()}
        return shares | {"LLC": shares["IPv"]}


def _length_buffer(lengths: np.ndarray, position: np.ndarray) -> tuple[Columns, Columns]:
    """Statistics of a buffer of frame lengths that is emptied after every 20th packet."""
    place = position % BUFFER_PACKETS
    held = place + 1
    index = np.arange(len(lengths))
    first = index - place
    lengths = lengths.astype(np.int64, copy=False)

    def so_far(values: np.ndarray) -> np.ndarray:
        running = np.cumsum(values)
        return running - (running - values)[first]

    total = so_far(lengths)
    mean = total / held
    variance = (held * so_far(lengths**2) - total**2) / held**2
    # An offset for each buffer makes one running extreme start again at every buffer.
    offset = first << 32
    sizes = {
        "Tot sum": total,
        "Min": np.minimum.accumulate(lengths - offset) + offset,
        "Max": np.maximum.accumulate(lengths + offset) - offset,
        "AVG": mean,
        "Std": np.sqrt(variance),
    }
    is_last = held == BUFFER_PACKETS
    mean, variance = mean[index - is_last], variance[index - is_last]
    moments = {
        "Number": held * ~is_last,
        "Magnitue": np.sqrt(2 * mean),
        "Radius": np.sqrt(2 * variance),
        "Covariance": variance,
        "Variance": variance > 0,
        "Weight": (held - is_last) ** 2,
    }
    return sizes, moments
