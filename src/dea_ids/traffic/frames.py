"""From the bytes of frames to packets: the link, IPv4, ARP, TCP and UDP headers."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from dea_ids.traffic.packets import TCP, UDP, Packets
from dea_ids.traffic.records import UNTIMED, Records, numbers_at

PADDING = bytes(160)
"""Follows every block, so that the fields of a cut header can be read before they are masked."""
ETHERNET, ETHERNET_HEADER = 1, 14
LINKS = {
    ETHERNET: (ETHERNET_HEADER, 12),
    113: (16, 14),  # Linux cooked
    276: (20, 0),  # Linux cooked, version 2
    **dict.fromkeys((12, 14, 101, 228, 229), (0, None)),  # Raw IP
    **dict.fromkeys((0, 108), (4, None)),  # BSD loopback
}
"""By link type: the header's bytes, and where in it the EtherType is."""
OTHER_LINKS = {
    UNTIMED: "without a time",
    **dict.fromkeys((105, 119, 127, 163), "802.11"),
    **dict.fromkeys((187, 201, 251, 254, 256, 272), "Bluetooth"),
    **dict.fromkeys((195, 215, 230, 283), "802.15.4"),
}
IPV4, ARP, IPV6 = 0x0800, 0x0806, 0x86DD
VLAN_TAGS, MAX_TAGS = (0x8100, 0x88A8, 0x9100), 4
IP_HEADER, ARP_MESSAGE, TCP_HEADER, UDP_HEADER = 20, 28, 20, 8
IPV6_FRAMES = "IPv6"


@dataclass(frozen=True)
class Frames:
    """The IPv4 and ARP frames of one block. Frame `i` is `data[start[i] : end[i]]`."""

    packets: Packets
    data: np.ndarray
    start: np.ndarray
    end: np.ndarray
    network_start: np.ndarray
    """Where in `data` the IP or ARP header begins."""
    all_lengths: np.ndarray
    """The length of every frame of the block, skipped or not."""
    kept: np.ndarray
    """The index of each packet in `all_lengths`."""


def decode(block: bytes, records: Records, skipped: Counter[str]) -> Frames:
    """A length is that on the wire, with an Ethernet header in place of a cooked or a missing one."""
    end = records.start + records.captured
    link_header, ether_type = _link_layer(block, records, skipped)
    lengths = np.maximum(records.length - link_header, 0) + ETHERNET_HEADER
    at = records.start + link_header
    for _ in range(MAX_TAGS):
        tagged = np.flatnonzero(np.isin(ether_type, VLAN_TAGS, kind="sort") & (at + 4 <= end))
        if not len(tagged):
            break
        ether_type[tagged] = numbers_at(block, at[tagged] + 2, ">u2")
        at[tagged] += 4

    first = numbers_at(block, at, "u1")
    is_ip, is_arp = ether_type == IPV4, ether_type == ARP
    sound = is_ip & (first >= 0x45) & (first <= 0x4F) & (at + IP_HEADER <= end)
    sound |= is_arp & (at + ARP_MESSAGE <= end)
    kept = np.flatnonzero(sound)
    if len(kept) < len(sound):
        reasons = {
            IPV6_FRAMES: ether_type == IPV6,
            "neither IP nor ARP": (ether_type >= 0) & (ether_type != IPV6) & ~is_ip & ~is_arp,
            "cut or malformed header": (is_ip | is_arp) & ~sound,
        }
        skipped += Counter({reason: int(frames.sum()) for reason, frames in reasons.items()})
    at, end = at[kept], end[kept]
    packets = _packets(block, at, end, is_arp[kept], records.time[kept], lengths[kept])
    return Frames(packets, np.frombuffer(block, np.uint8), records.start[kept], end, at, lengths, kept)


def _link_layer(block: bytes, records: Records, skipped: Counter[str]) -> tuple[np.ndarray, np.ndarray]:
    """The bytes of each link header, and the EtherType: -1 on a link that is not read."""
    header, ether_type = np.zeros_like(records.start), np.full_like(records.start, -1)
    one_link = (records.link_type == records.link_type[0]).all()
    for link in (records.link_type[:1] if one_link else np.unique(records.link_type)).tolist():
        frames = slice(None) if one_link else records.link_type == link
        start = records.start[frames]
        if link not in LINKS:
            skipped[OTHER_LINKS.get(link, f"link type {link}")] += len(start)
            continue
        size, type_at = LINKS[link]
        header[frames] = size
        if type_at is None:
            version = numbers_at(block, start + size, "u1") >> 4
            ether_type[frames] = np.select([version == 4, version == 6], [IPV4, IPV6], 0)
        else:
            ether_type[frames] = numbers_at(block, start + type_at, ">u2")
    return header, ether_type


def _packets(
    block: bytes, at: np.ndarray, end: np.ndarray, is_arp: np.ndarray, time: np.ndarray, length: np.ndarray
) -> Packets:
    opening, middle = numbers_at(block, at, ">u4"), numbers_at(block, at + 6, ">u4") * ~is_arp
    protocol, is_later_fragment = middle & 0xFF, middle & 0x1FFF0000 != 0
    stated = opening & 0xFFFF
    inner = at + (opening >> 22 & 0x3C)
    # A stated length of 0 comes from segmentation offload.
    room = np.where(stated > 0, np.minimum(end, at + stated), end) - inner
    room[is_later_fragment] = 0
    ports, control = numbers_at(block, inner, ">u4"), numbers_at(block, inner + 12, ">u2")
    tcp_header = control >> 10 & 0x3C
    is_tcp = (protocol == TCP) & (room >= TCP_HEADER) & (tcp_header >= TCP_HEADER)
    is_udp = (protocol == UDP) & (room >= UDP_HEADER)
    has_ports = is_tcp | is_udp
    ports *= has_ports
    return Packets(
        time=time,
        length=length,
        is_arp=is_arp,
        source=numbers_at(block, at + 12 + 2 * is_arp, ">u4"),
        destination=numbers_at(block, at + 16 + 8 * is_arp, ">u4"),
        protocol=protocol.astype(np.uint8),
        ttl=(middle >> 8).astype(np.uint8),
        transport=(protocol * has_ports).astype(np.uint8),
        source_port=(ports >> 16).astype(np.uint16),
        destination_port=ports.astype(np.uint16),
        flags=(control * is_tcp).astype(np.uint8),
        header_length=(tcp_header * is_tcp + UDP_HEADER * is_udp).astype(np.uint8),
    )
