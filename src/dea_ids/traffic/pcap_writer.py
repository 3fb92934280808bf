"""Simulated packets as a pcap file of valid Ethernet frames. Payloads are made up to suit the port."""

import struct
from typing import BinaryIO

import numpy as np

from dea_ids.traffic.frames import ARP, ETHERNET, ETHERNET_HEADER, IP_HEADER, IPV4
from dea_ids.traffic.packets import ACK, FIN, ICMP, IGMP, SYN, TCP, UDP, Packets
from dea_ids.traffic.records import PCAP_RECORD_HEADER

BATCH_PACKETS = 4096
INNER = ETHERNET_HEADER + IP_HEADER
LONGEST_HEADERS, SHORTEST_FRAME = INNER + 60, 60
HTTP_REQUEST = (
    b"GET /status HTTP/1.1\r\nHost: device.example\r\nUser-Agent: sensor/1.0\r\nAccept: */*\r\n\r\n"
)
HTTP_RESPONSE = b'HTTP/1.1 200 OK\r\nContent-Type: application/json\r\n\r\n{"state": "on", "data": "'
DNS_QUESTION = b"\x00\x01\x00\x00\x00\x00\x00\x00\x03hub\x07example\x00\x00\x01\x00\x01"
MQTT_PUBLISH = b'\x30\x40\x00\x0eward/3/monitor{"pulse": 72, "trace": "'
OPENINGS = {
    80: (HTTP_REQUEST, HTTP_RESPONSE),
    443: (b"\x17\x03\x03", b"\x17\x03\x03"),
    1883: (MQTT_PUBLISH, b"\x40\x02\x00\x01"),
    53: (b"\x1a\x2b\x01\x00" + DNS_QUESTION, b"\x1a\x2b\x81\x80" + DNS_QUESTION),
    123: (b"\x23\x00\x06\xec", b"\x24\x02\x06\xec"),
    67: (b"\x01\x01\x06\x00", b"\x02\x01\x06\x00"),
    502: (b"\x00\x01\x00\x00\x00\x06\x01\x03", b"\x00\x01\x00\x00\x00\x05\x01\x03"),
}
"""How a payload to and from each port begins. Random bytes follow, or letters on `TEXT_PORTS`."""
TEXT_PORTS = (80, 1883)


def write_pcap(
    packets: Packets,
    stream: BinaryIO,
    random: np.random.Generator,
    snap_length: int = 65_535,
    header: bool = True,
) -> None:
    """Without `header`, the packets continue a file."""
    if header:
        stream.write(struct.pack("<IHHiIII", 0xA1B2C3D4, 2, 4, 0, 0, snap_length, ETHERNET))
    sequence = _sequence_numbers(packets)
    for start in range(0, len(packets), BATCH_PACKETS):
        batch = packets[start : start + BATCH_PACKETS]
        captured = np.minimum(batch.length, snap_length)
        frames = _frames(batch, sequence[start : start + BATCH_PACKETS], int(captured.max()), random)
        seconds, fraction = np.divmod(np.round(batch.time * 1e6).astype(np.int64), 10**6)
        heads = np.column_stack([seconds, fraction, captured, batch.length]).astype("<u4").view(np.uint8)
        records = np.hstack([heads, frames])
        stream.write(records[np.arange(records.shape[1]) < PCAP_RECORD_HEADER + captured[:, None]].tobytes())


def _payload_lengths(packets: Packets) -> np.ndarray:
    """What a TCP segment has beyond its headers in a shortest frame is the link's padding."""
    is_padded = (packets.transport == TCP) & (packets.length == SHORTEST_FRAME)
    return (packets.length - INNER - packets.header_length) * ~is_padded


def _first_number(address: np.ndarray, port: np.ndarray, other_port: np.ndarray) -> np.ndarray:
    return (address + port.astype(np.int64) * 40_503 + other_port) * 48_271 % (1 << 32)


def _sequence_numbers(packets: Packets) -> np.ndarray:
    first = _first_number(packets.source, packets.source_port, packets.destination_port)
    order = np.argsort(first, kind="stable")
    advance = (_payload_lengths(packets) + (packets.flags & (SYN | FIN) != 0))[order]
    sent = np.cumsum(advance) - advance
    first[order] += sent - sent[np.searchsorted(first[order], first[order])]
    return first


def _put(frames: np.ndarray, rows: np.ndarray, at: int, *fields: tuple[int, np.ndarray | int]) -> None:
    """Write consecutive big-endian fields, each a size and its values, into the marked rows."""
    for size, values in fields:
        chosen = np.broadcast_to(values, len(frames))[rows].astype(">u8")
        frames[rows, at : at + size] = chosen.view(np.uint8).reshape(-1, 8)[:, 8 - size :]
        at += size


def _checksum(data: np.ndarray, more: np.ndarray | int = 0) -> np.ndarray:
    total = (data[:, ::2].sum(axis=1, dtype=np.int64) << 8) + data[:, 1::2].sum(axis=1, dtype=np.int64) + more
    return 0xFFFF - total % 0xFFFF


def _frames(packets: Packets, sequence: np.ndarray, width: int, random: np.random.Generator) -> np.ndarray:
    """A row a frame."""
    stated = IP_HEADER + packets.header_length + _payload_lengths(packets)
    frames = _payloads(packets, max(width, LONGEST_HEADERS), random)
    frames *= np.arange(frames.shape[1]) < np.where(packets.is_arp, 0, ETHERNET_HEADER + stated)[:, None]
    source, destination = packets.source.astype(np.int64), packets.destination.astype(np.int64)
    source_mac, destination_mac = 0x0200 << 32 | source, 0x0200 << 32 | destination
    is_ip, is_tcp, is_udp = ~packets.is_arp, packets.transport == TCP, packets.transport == UDP
    is_question = packets.length >= SHORTEST_FRAME

    _put(frames, is_ip, 0, (6, destination_mac), (6, source_mac), (2, IPV4), (2, 0x4500), (2, stated))
    _put(frames, is_ip, 18, (2, random.integers(1 << 16, size=len(packets))), (2, 0x4000), (1, packets.ttl))
    _put(frames, is_ip, 23, (1, packets.protocol), (2, 0), (4, source), (4, destination))
    _put(frames, is_ip, 24, (2, _checksum(frames[:, ETHERNET_HEADER:INNER])))
    _put(
        frames, packets.is_arp, 0, (6, np.where(is_question, -1, destination_mac)), (6, source_mac), (2, ARP)
    )
    _put(
        frames, packets.is_arp, 14, (6, 0x0001_0800_0604), (2, 2 - is_question), (6, source_mac), (4, source)
    )
    _put(frames, packets.is_arp, 32, (6, destination_mac * ~is_question), (4, destination))

    expected = _first_number(destination, packets.destination_port, packets.source_port) + 1
    _put(frames, is_tcp | is_udp, INNER, (2, packets.source_port), (2, packets.destination_port))
    _put(frames, is_tcp, INNER + 4, (4, sequence), (4, expected * (packets.flags & ACK != 0)))
    _put(frames, is_tcp, INNER + 12, (1, packets.header_length << 2), (1, packets.flags), (2, 64_240), (4, 0))
    _put(frames, is_udp, INNER + 4, (2, stated - IP_HEADER), (2, 0))
    _put(frames, packets.protocol == ICMP, INNER, (1, 8 * (source > destination)), (3, 0))
    _put(frames, packets.protocol == IGMP, INNER, (4, 0x16 << 24), (4, 0xE00000FB))
    pseudo_header = (source + destination + packets.transport + stated - IP_HEADER) * (is_tcp | is_udp)
    checksum = _checksum(frames[:, INNER:], pseudo_header)
    for rows, at in ((is_tcp, 16), (is_udp, 6), (np.isin(packets.protocol, (ICMP, IGMP)), 2)):
        _put(frames, rows, INNER + at, (2, checksum % 0xFFFF + 0xFFFF * (is_udp & (checksum == 0xFFFF))))
    return frames


def _payloads(packets: Packets, width: int, random: np.random.Generator) -> np.ndarray:
    frames = np.frombuffer(bytearray(random.bytes(len(packets) * width)), np.uint8).reshape(-1, width)
    is_text = np.isin(packets.source_port, TEXT_PORTS) | np.isin(packets.destination_port, TEXT_PORTS)
    frames[is_text] = frames[is_text] % 16 + ord("a")
    for header in np.unique(packets.header_length[packets.transport > 0]).tolist():
        at, with_header = INNER + header, packets.header_length == header
        frames[with_header, INNER:at] = 1  # TCP's option that does nothing.
        for port, openings in OPENINGS.items():
            for ports, opening in zip((packets.destination_port, packets.source_port), openings, strict=True):
                text = np.frombuffer(opening[: width - at], np.uint8)
                frames[with_header & (ports == port), at : at + len(text)] = text
    return frames
