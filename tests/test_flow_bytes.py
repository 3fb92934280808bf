"""Flows as bytes: what belongs to a flow, and that no address or port shows."""

import io
import struct

import dpkt
import numpy as np
import pandas as pd
import pytest
from capture_support import pcap, pcap_of, simulate
from hypothesis import given
from hypothesis import strategies as st
from support import DATA, needs_real_data

from dea_ids.traffic import flow_bytes
from dea_ids.traffic.capture import CaptureTally, read_frames
from dea_ids.traffic.flow_bytes import CONTENT, Flows, read_flows
from dea_ids.traffic.masking import mask_packets


def flows_of(capture, idle_seconds=120, **options):
    batches = read_frames(io.BytesIO(capture), "capture", CaptureTally(), **options)
    return pd.concat(read_flows(batches, idle_seconds), ignore_index=True)


def tensors_of(capture):
    flows = Flows.of(flows_of(capture))
    return flows.tensors(np.arange(len(flows)))


def every_kind_of_packet(seed, vlan=False):
    """The same traffic, between hosts and ports that `seed` picks. dpkt fills in the checksums."""
    random = np.random.default_rng(seed)
    a, b, c, d = (random.bytes(4) for _ in range(4))
    mac_a, mac_b = random.bytes(6), random.bytes(6)
    p, q, r = random.choice(np.arange(1, 65536), 3, replace=False).tolist()

    def ip(source, destination, protocol, data, options=b""):
        header = dpkt.ip.IP(src=source, dst=destination, p=protocol, data=data, opts=options)
        header.hl = 5 + len(options) // 4
        return bytes(header)

    def icmp(kind, rest):
        return dpkt.icmp.ICMP(type=kind, data=rest)

    def tcp():
        return ip(a, b, 6, dpkt.tcp.TCP(sport=p, dport=q, seq=7, data=b"hello"))

    udp = ip(a, c, 17, dpkt.udp.UDP(sport=p, dport=r, ulen=13, data=b"query"))
    lease = bytes(
        dpkt.dhcp.DHCP(xid=1, opts=[], chaddr=mac_a, ciaddr=int.from_bytes(a), yiaddr=int.from_bytes(b))
    )
    packets = [
        tcp(),
        ip(b, a, 6, dpkt.tcp.TCP(sport=q, dport=p, seq=9, flags=16)),
        udp,
        ip(c, a, 1, icmp(3, bytes(4) + udp)),
        ip(d, a, 1, icmp(11, bytes(4) + tcp())),
        ip(b, a, 1, icmp(5, d + tcp())),
        ip(b, d, 1, icmp(8, b"ping"), options=b"\x07\x07\x04" + c + b"\x00"),
        ip(b, c, 1, icmp(9, b"\x01\x02\x00\x10" + d + bytes(4))),
        ip(a, d, 2, dpkt.igmp.IGMP(type=0x16, group=d)),
        ip(a, b, 17, dpkt.udp.UDP(sport=r, dport=q, ulen=8 + len(lease), data=lease)),
        ip(c, d, 4, tcp()),
        ip(c, d, 41, b"\x60" + bytes(7) + a * 4 + b * 4),
        ip(c, d, 47, b"\x00\x00\x08\x00" + udp),
        ip(a, d, 47, b"\x80\x00\x65\x58" + random.bytes(4) + mac_a + mac_b + b"\x08\x00" + udp),
        ip(a, b, 132, struct.pack(">HHI", p, q, 5) + random.bytes(4) + b"chunk"),
    ]
    typed = [b"\x08\x00" + packet for packet in packets]
    typed.append(b"\x08\x06" + bytes(dpkt.arp.ARP(op=2, sha=mac_a, spa=a, tha=mac_b, tpa=b)))
    tag = b"\x81\x00\x00\x07" * vlan
    # The last four bytes are the link's checksum.
    return pcap([(time, mac_a + mac_b + tag + each + random.bytes(4)) for time, each in enumerate(typed)])


@given(st.integers(0, 2**32), st.booleans())
def test_rewriting_addresses_and_ports_leaves_the_tensors_unchanged(seed, vlan):
    expected = tensors_of(every_kind_of_packet(0))
    assert expected.shape == (15, 16, 256)
    np.testing.assert_array_equal(tensors_of(every_kind_of_packet(seed, vlan)), expected)


def test_masking_keeps_everything_else():
    tensors = tensors_of(every_kind_of_packet(0))
    nobody = {"src": bytes(4), "dst": bytes(4)}
    blank = dpkt.ip.IP(p=6, data=dpkt.tcp.TCP(sport=0, dport=0, seq=7, data=b"hello"), **nobody)
    expected = bytearray(bytes(blank).ljust(256, b"\0"))
    expected[10:12] = expected[36:38] = bytes(2)
    assert tensors[0, 0].tobytes() == expected
    assert tensors[0, 1].any() and not tensors[0, 2:].any()
    assert b"query" in tensors[2, 0].tobytes()
    assert len({each.tobytes() for each in tensors}) == len(tensors)


@needs_real_data
@pytest.mark.parametrize(
    "name", ["Port_Scan/tcp_0_1000_20190821.pcap", "SNMP_Amplification/amp.UDP.snmp.src161.pcapng"]
)
def test_rewriting_a_real_capture_leaves_its_tensors_unchanged(name):
    def rewrite(packet):
        packet.src, packet.dst = (bytes(byte ^ 0x5A for byte in each) for each in (packet.src, packet.dst))
        packet.sum ^= 0x1234
        inner = packet.data
        if isinstance(inner, dpkt.tcp.TCP | dpkt.udp.UDP):
            inner.sport, inner.dport, inner.sum = inner.sport ^ 0x1234, inner.dport ^ 0x1234, 1
        elif isinstance(inner, dpkt.icmp.ICMP) and inner.type in (3, 11):
            quoted = bytearray(bytes(inner.data))
            quoted[14:28] = bytes(byte ^ 0x5A for byte in quoted[14:28])
            inner.data, inner.sum = bytes(quoted), 1

    with (DATA / "captures" / name).open("rb") as stream:
        frames = list(enumerate(dpkt.ethernet.Ethernet(frame) for _, frame in dpkt.pcap.Reader(stream)))
    original = pcap([(time, bytes(frame)) for time, frame in frames])
    for _, frame in frames:
        frame.src, frame.dst = frame.dst, frame.src
        if isinstance(frame.data, dpkt.ip.IP):
            rewrite(frame.data)
    rewritten = pcap([(time, bytes(frame)) for time, frame in frames])
    assert not flows_of(rewritten)["source"].isin(flows_of(original)["source"]).all()
    np.testing.assert_array_equal(tensors_of(rewritten), tensors_of(original))


@given(st.binary(min_size=256, max_size=256), st.sampled_from([1, 2, 4, 6, 17, 41, 47]))
def test_masking_any_bytes_only_zeroes_them_and_stays_in_its_row(data, protocol):
    rows = np.frombuffer(data + b"\xff" * 256, np.uint8).reshape(2, 256).copy()
    rows[0, 6:10] = 0, 0, 64, protocol
    before = rows.copy()
    mask_packets(rows[:1], np.array([False]))
    assert ((rows == before) | (rows == 0)).all() and (rows[1] == 255).all()
    assert not rows[0, 10:20].any()


@pytest.mark.parametrize("idle_seconds", [120, 0.5])
def test_flows_agree_with_a_plain_loop(idle_seconds):
    packets = simulate(1500)
    capture = pcap_of(packets)
    expected, latest = [], {}
    for time, frame in dpkt.pcap.Reader(io.BytesIO(capture)):
        packet = dpkt.ethernet.Ethernet(frame).data
        if isinstance(packet, dpkt.arp.ARP):
            key, mark = frozenset([packet.spa, packet.tpa]), b"\x06\x04"
        else:
            ports = getattr(packet.data, "sport", 0), getattr(packet.data, "dport", 0)
            key = frozenset([(packet.src, ports[0]), (packet.dst, ports[1]), packet.p])
            mark = packet.id.to_bytes(2)
        if key not in latest or time - latest[key][0] > idle_seconds:
            expected.append([])
            latest[key] = time, expected[-1]
        latest[key] = time, latest[key][1]
        latest[key][1].append(mark)

    table = flows_of(capture, idle_seconds, block_bytes=1 << 14)
    assert table["packets"].tolist() == list(map(len, expected)) and table["packets"].max() > 16
    marks = [[each[at + 4 : at + 6] for at in range(0, len(each), 256)] for each in table[CONTENT]]
    assert marks == [flow[:16] for flow in expected]


def test_a_long_capture_is_read_in_pieces_and_loses_no_packet(monkeypatch):
    monkeypatch.setattr(flow_bytes, "PIECE_PACKETS", 250)
    batches = read_frames(io.BytesIO(pcap_of(simulate(600))), "capture", CaptureTally(), 1 << 15)
    assert [piece["packets"].sum() for piece in read_flows(batches, 120)] == [250, 250, 100]
