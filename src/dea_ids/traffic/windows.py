"""The window features of CICIoT2023 and CICIoMT2024. resources/layouts/ says what each column means."""

from collections.abc import Iterator
from typing import Literal

import numpy as np

from dea_ids.traffic.packets import ACK, CWR, ECE, FIN, ICMP, IGMP, PSH, RST, SYN, TCP, UDP, Packets

Release = Literal["original", "revised"]
Columns = dict[str, np.ndarray]

PIECE_BYTES = 10_000_000
PCAP_FILE_HEADER, PCAP_RECORD_HEADER = 24, 16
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


def capture_windows(packets: Packets, size: int, release: Release) -> Columns:
    """The rows of a whole capture, which starts afresh every 10 MB."""
    parts = [piece_windows(piece, size, release) for piece in pieces(packets)]
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def pieces(packets: Packets) -> Iterator[Packets]:
    """Cut as `tcpdump -C 10` does: after the packet that takes a file past 10 MB."""
    written = np.cumsum(packets.length + PCAP_RECORD_HEADER, dtype=np.int64)
    start = 0
    while start < len(packets):
        limit = (written[start - 1] if start else 0) + PIECE_BYTES - PCAP_FILE_HEADER
        end = int(np.searchsorted(written, limit, side="right")) + 1
        yield packets[start:end]
        start = end


def piece_windows(packets: Packets, size: int, release: Release) -> Columns:
    """A row for every `size` packets of one piece, and one for those left over."""
    starts = np.arange(0, len(packets), size)
    counts = np.diff(starts, append=len(packets))
    if release == "revised":
        return _revised_windows(packets, starts, counts)
    return {name: _sums(values, starts) / counts for name, values in _original_records(packets).items()}


def _sums(values: np.ndarray, starts: np.ndarray) -> np.ndarray:
    return np.add.reduceat(values, starts, dtype=np.float64)


def _flag_indicators(packets: Packets) -> Columns:
    return {f"{name}_flag_number": packets.flags & bit != 0 for name, bit in FLAGS.items()}


def _uses_port(packets: Packets, transport: int, port: int) -> np.ndarray:
    return (packets.transport == transport) & (
        (packets.source_port == port) | (packets.destination_port == port)
    )


def _protocol_indicators(packets: Packets, is_dhcp: np.ndarray) -> Columns:
    return {name: _uses_port(packets, *service) for name, service in SERVICES.items()} | {
        "TCP": packets.transport == TCP,
        "UDP": packets.transport == UDP,
        "DHCP": is_dhcp,
        "ARP": packets.is_arp,
        "ICMP": packets.protocol == ICMP,
        "IGMP": packets.protocol == IGMP,
        "IPv": ~packets.is_arp,
        "LLC": ~packets.is_arp,
    }


def _original_records(packets: Packets) -> Columns:
    flows = _Flows(packets)
    duration = flows.duration_so_far(packets.time)
    has_rate = duration > 0
    rate = np.divide(flows.total_so_far(np.ones(len(packets))), duration, where=has_rate, out=duration * 0)
    rate = rate[np.maximum.accumulate(np.where(has_rate, np.arange(len(packets)), 0))]
    gap = np.diff(packets.time, prepend=0.0)
    gap[BUFFER_PACKETS - 1 :: BUFFER_PACKETS] = packets.time[BUFFER_PACKETS - 1 :: BUFFER_PACKETS]
    is_dhcp = (packets.transport == UDP) & ((packets.source_port == 67) | (packets.destination_port == 68))
    sizes, moments = _length_buffer(packets.length)
    return {
        "flow_duration": duration,
        "Header_Length": flows.total_so_far(packets.length),
        "Protocol Type": packets.protocol,
        "Duration": packets.ttl,
        "Rate": rate,
        "Srate": rate,
        "Drate": np.zeros(len(packets)),
        **_flag_indicators(packets),
        **{name: flows.total_so_far(packets.flags & bit != 0) for name, bit in RUNNING_COUNTS.items()},
        **_protocol_indicators(packets, is_dhcp),
        **sizes,
        "Tot size": packets.length,
        "IAT": gap,
        **moments,
    }


class _Flows:
    """Running values of each packet's flow; 0 for a packet outside any flow."""

    def __init__(self, packets: Packets) -> None:
        members = np.flatnonzero(packets.transport)
        one = packets.source[members].astype(np.int64) << 16 | packets.source_port[members]
        other = packets.destination[members].astype(np.int64) << 16 | packets.destination_port[members]
        low, high = np.minimum(one, other) << 8 | packets.transport[members], np.maximum(one, other)
        order = np.lexsort((high, low))
        opens = (np.diff(low[order], prepend=-1) != 0) | (np.diff(high[order], prepend=-1) != 0)
        self._size = len(packets)
        self._order = members[order]
        self._flow = np.cumsum(opens) - 1
        self._first = np.flatnonzero(opens)[self._flow]

    def total_so_far(self, values: np.ndarray) -> np.ndarray:
        grouped = values[self._order].astype(np.int64)
        running = np.cumsum(grouped)
        return self._in_packet_order(running - (running - grouped)[self._first])

    def duration_so_far(self, time: np.ndarray) -> np.ndarray:
        """From the earliest time to the latest, since time can step backwards in a capture."""
        times, rank = np.unique(time[self._order], return_inverse=True)
        # An offset for each flow makes one running extreme start again at every flow.
        offset = self._flow * len(times)
        latest = np.maximum.accumulate(rank + offset) - offset
        earliest = np.minimum.accumulate(rank - offset) + offset
        return self._in_packet_order(times[latest] - times[earliest])

    def _in_packet_order(self, grouped: np.ndarray) -> np.ndarray:
        values = np.zeros(self._size)
        values[self._order] = grouped
        return values


def _length_buffer(lengths: np.ndarray) -> tuple[Columns, Columns]:
    """Statistics of a buffer of frame lengths that is emptied after every 20th packet."""
    padding = -len(lengths) % BUFFER_PACKETS
    buffers = np.pad(lengths.astype(np.float64), (0, padding)).reshape(-1, BUFFER_PACKETS)
    held = np.arange(1, BUFFER_PACKETS + 1)
    total = buffers.cumsum(axis=1)
    mean = total / held
    variance = (held * (buffers**2).cumsum(axis=1) - total**2) / held**2
    sizes = {
        "Tot sum": total,
        "Min": np.minimum.accumulate(buffers, axis=1),
        "Max": np.maximum.accumulate(buffers, axis=1),
        "AVG": mean,
        "Std": np.sqrt(variance),
    }
    without_last = np.minimum(held, BUFFER_PACKETS - 1) - 1
    mean, variance = mean[:, without_last], variance[:, without_last]
    moments = {
        "Number": np.broadcast_to(held % BUFFER_PACKETS, buffers.shape),
        "Magnitue": np.sqrt(2 * mean),
        "Radius": np.sqrt(2 * variance),
        "Covariance": variance,
        "Variance": variance > 0,
        "Weight": np.broadcast_to(held[without_last] ** 2, buffers.shape),
    }

    def per_packet(columns: Columns) -> Columns:
        return {name: values.ravel()[: len(lengths)] for name, values in columns.items()}

    return per_packet(sizes), per_packet(moments)


def _revised_windows(packets: Packets, starts: np.ndarray, counts: np.ndarray) -> Columns:
    def means(columns: Columns) -> Columns:
        return {name: _sums(values, starts) / counts for name, values in columns.items()}

    lengths = packets.length.astype(np.float64)
    total = _sums(lengths, starts)
    span = np.maximum.reduceat(packets.time, starts) - np.minimum.reduceat(packets.time, starts)
    with np.errstate(divide="ignore", invalid="ignore"):
        rate = counts / span
        variance = (counts * _sums(lengths**2, starts) - total**2) / (counts * (counts - 1))
    counted = ("ack", "syn", "fin", "rst")
    return {
        **means({"Header_Length": packets.header_length}),
        "Protocol Type": _modes(packets.protocol, counts),
        **means({"Time_To_Live": packets.ttl}),
        "Rate": rate,
        **means(_flag_indicators(packets)),
        **{f"{name}_count": _sums(packets.flags & FLAGS[name] != 0, starts) for name in counted},
        **means(_protocol_indicators(packets, _uses_port(packets, UDP, 67) | _uses_port(packets, UDP, 68))),
        "Tot sum": total,
        "Min": np.minimum.reduceat(lengths, starts),
        "Max": np.maximum.reduceat(lengths, starts),
        "AVG": total / counts,
        "Std": np.sqrt(variance),
        "Tot size": total / counts,
        **means({"IAT": np.diff(packets.time, prepend=packets.time[0])}),
        "Number": counts.astype(np.float64),
        "Variance": variance,
    }


def _modes(values: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """The most frequent value of each window, the smallest on a tie."""
    distinct, code = np.unique(values, return_inverse=True)
    cell = np.repeat(np.arange(len(counts)), counts) * len(distinct) + code
    tallies = np.bincount(cell, minlength=len(counts) * len(distinct)).reshape(len(counts), -1)
    return distinct[tallies.argmax(axis=1)].astype(np.float64)
