"""Zero whatever names a host or a port in a packet's headers (MACML, section 3.2).

The paper masks addresses and ports. They also show in checksums, and are quoted by ARP, DHCP, IGMP, ICMP
errors, IP options and tunnels, so those are masked too. Those in other payloads, such as DNS answers, stay.
"""

import numpy as np
from numba import njit

from dea_ids.traffic.packets import ICMP, IGMP, TCP, UDP

IP_IN_IP, DCCP, IPV6, GRE, SCTP, UDP_LITE = 4, 33, 41, 47, 132, 136
ICMP_ERRORS, ROUTER_ADVERTISEMENT, REDIRECT = (3, 4, 5, 11, 12), 9, 5
ETHER_IPV4, ETHER_BRIDGED = 0x0800, 0x6558
DONE = -1


@njit(cache=True)
def mask_packets(packets: np.ndarray, is_arp: np.ndarray) -> None:
    """In place. Each row holds the first bytes of a packet from its IP or ARP header on, then zeros."""
    for row in range(len(packets)):
        packet = packets[row]
        if is_arp[row]:
            packet[8:] = 0
            continue
        # Past the IP length lie the link's padding and checksum. Offloaded segments give no length.
        length = _word(packet, 2)
        if length >= 20:
            packet[length:] = 0
        at = 0
        while at != DONE and at < len(packet):
            at = _mask_ipv4(packet, at)


@njit(cache=True)
def _byte(packet: np.ndarray, at: int) -> int:
    return np.int64(packet[at]) if at < len(packet) else 0  # type: ignore[return-value]


@njit(cache=True)
def _word(packet: np.ndarray, at: int) -> int:
    return _byte(packet, at) << 8 | _byte(packet, at + 1)


@njit(cache=True)
def _mask_ipv4(packet: np.ndarray, at: int) -> int:
    """Each of these functions gives the place of the next IP header inside the packet, or `DONE`."""
    end = at + max(20, (_byte(packet, at) & 15) * 4)
    packet[at + 10 : at + 20] = 0
    packet[at + 22 : end] = 0  # Options can record a route. The first one's kind and length stay.
    is_later_fragment = _word(packet, at + 6) & 0x1FFF
    return DONE if is_later_fragment else _mask_payload(packet, end, _byte(packet, at + 9))


@njit(cache=True)
def _mask_payload(packet: np.ndarray, at: int, protocol: int) -> int:
    kind = _byte(packet, at)
    if protocol in (TCP, UDP, UDP_LITE, DCCP, SCTP):
        checksum = at + (16 if protocol == TCP else 8 if protocol == SCTP else 6)
        packet[at : at + 4] = 0
        packet[checksum : checksum + (4 if protocol == SCTP else 2)] = 0
        # DHCP is known by its first bytes, since the result must not depend on ports.
        if protocol == UDP and _byte(packet, at + 8) in (1, 2) and _word(packet, at + 9) == 0x0106:
            packet[at + 20 : at + 52] = 0
    elif protocol == ICMP:
        packet[at + 2 : at + (8 if kind == REDIRECT else 4)] = 0
        if kind in ICMP_ERRORS:
            return at + 8
        if kind == ROUTER_ADVERTISEMENT:
            packet[at + 8 :] = 0
    elif protocol == IGMP:
        packet[at + 2 :] = 0
    elif protocol == IP_IN_IP:
        return at
    elif protocol == IPV6:
        packet[at + 8 :] = 0
    elif protocol == GRE:
        return _mask_gre(packet, at)
    return DONE


@njit(cache=True)
def _mask_gre(packet: np.ndarray, at: int) -> int:
    flags, carried = _byte(packet, at), _word(packet, at + 2)
    inner = at + 4 + 4 * ((flags >> 7) + (flags >> 5 & 1) + (flags >> 4 & 1))
    packet[at + 4 : inner] = 0
    if carried == ETHER_BRIDGED:
        packet[inner : inner + 12] = 0
        carried, inner = _word(packet, inner + 12), inner + 14
    if carried == ETHER_IPV4:
        return inner
    packet[inner + 8 :] = 0
    return DONE
