import io
import struct

import dpkt
import numpy as np
import pytest
from capture_support import (
    IPV6_FRAME,
    assert_same_packets,
    block,
    frames_of,
    pcap,
    pcap_of,
    pcapng,
    read,
    simulate,
)
from hypothesis import given, settings
from hypothesis import strategies as st

from dea_ids.errors import InputError
from dea_ids.traffic.capture import CaptureTally, read_frames
from dea_ids.traffic.packets import Packets
from dea_ids.traffic.simulator.attacks import ATTACKS
from dea_ids.traffic.windows import Windower

PACKETS = Packets.concatenate([simulate(20, "os_scan"), simulate(10, "arp_spoofing"), simulate(15)])
FRAMES = frames_of(PACKETS)
TCP_FRAME = next(frame for _, frame in FRAMES if frame[23] == 6 and frame[12:14] == b"\x08\x00")
containers = st.sampled_from([pcap, pcapng])


@given(containers, st.sampled_from("<>"), st.booleans(), st.integers(1, 5000))
@settings(max_examples=20)
def test_container_byte_order_resolution_and_block_size_change_nothing(container, order, nano, block_bytes):
    packets, tally = read(container(FRAMES, order, nano), block_bytes=block_bytes)
    assert_same_packets(packets, PACKETS)
    assert (tally.frames, tally.notes()) == (len(PACKETS), [])


@pytest.mark.parametrize("container", [pcap, pcapng])
@pytest.mark.parametrize(
    ("link", "rewrap"),
    [
        (113, lambda frame: bytes(14) + frame[12:]),
        (276, lambda frame: frame[12:14] + bytes(18) + frame[14:]),
        (101, lambda frame: frame[14:]),
        (0, lambda frame: b"\x02\0\0\0" + frame[14:]),
    ],
)
def test_other_links_give_what_ethernet_gives(container, link, rewrap):
    packets, _ = read(container([(time, rewrap(frame)) for time, frame in FRAMES], link=link))
    assert_same_packets(packets, PACKETS if link > 101 else PACKETS[~PACKETS.is_arp])


@pytest.mark.parametrize("tags", [b"\x81\x00\x00\x07", b"\x88\xa8\x00\x02\x81\x00\x00\x07"])
def test_vlan_tags_are_passed_over_and_count_as_length(tags):
    packets, _ = read(pcap([(time, frame[:12] + tags + frame[12:]) for time, frame in FRAMES]))
    assert_same_packets(packets, PACKETS, but=["length"])
    assert (packets.length == PACKETS.length + len(tags)).all()


def test_a_snap_length_changes_nothing():
    assert_same_packets(read(pcap_of(PACKETS, snap_length=64))[0], PACKETS)


def test_sections_may_differ_in_byte_order():
    assert_same_packets(read(pcapng(FRAMES[:20]) + pcapng(FRAMES[20:], ">", True))[0], PACKETS)


def test_ip_options_and_fragments():
    with_options = bytearray(TCP_FRAME[:34] + b"\x01" * 4 + TCP_FRAME[34:])
    with_options[14:18] = struct.pack(">HH", 0x4600, len(with_options) - 14)
    first, later = (TCP_FRAME[:20] + field + TCP_FRAME[22:] for field in (b"\x20\x00", b"\x00\xb9"))
    packets, _ = read(pcap([(0, frame) for frame in (TCP_FRAME, bytes(with_options), first, later)]))
    assert packets.protocol.tolist() == [6] * 4
    assert packets.transport.tolist() == [6, 6, 6, 0]
    assert packets.source_port.tolist() == [struct.unpack_from(">H", TCP_FRAME, 34)[0]] * 3 + [0]


def test_what_is_skipped_is_counted():
    others = [IPV6_FRAME, IPV6_FRAME, bytes(12) + b"\x88\xcc" + bytes(40), TCP_FRAME[:25]]
    untimed = block(3, struct.pack("<I", len(TCP_FRAME)) + TCP_FRAME)
    packets, tally = read(pcapng(FRAMES + [(2 * 10**9, frame) for frame in others]) + untimed)
    assert len(packets) == len(PACKETS)
    assert tally.skipped == {
        "IPv6": 2,
        "neither IP nor ARP": 1,
        "cut or malformed header": 1,
        "without a time": 1,
    }
    assert "attack over IPv6 is not seen" in " ".join(tally.notes())


def test_frames_come_with_their_bytes():
    (frames,) = read_frames(io.BytesIO(pcapng(FRAMES)), "capture", CaptureTally())
    found = [frames.data[start:end].tobytes() for start, end in zip(frames.start, frames.end, strict=True)]
    assert found == [frame for _, frame in FRAMES]
    assert (frames.network_start - frames.start == 14).all()


@given(containers, st.integers(1, len(FRAMES) - 2), st.integers(1, 50))
def test_complete_packets_before_a_cut_are_kept(container, whole, into_next):
    packets, tally = read(container(FRAMES)[: len(container(FRAMES[:whole])) + into_next])
    assert_same_packets(packets, PACKETS[:whole])
    assert tally.cut == ["capture"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "is empty"),
        (b"\xd4\xc3", "too short"),
        (b"a,b\n1,2\n", "not a pcap or pcapng"),
        (pcap(FRAMES) + struct.pack("<4I", 0, 0, 2**32 - 1, 60), "after frame 45: .* 4,294,967,295 bytes"),
        (pcap(FRAMES) + struct.pack("<4I", 0, 0, 0, 2**31), "2,147,483,648 bytes"),
        (pcap(FRAMES) + bytes(4096), "claims 0 bytes"),
        (pcapng(FRAMES) + struct.pack("<3I", 6, 0, 0), "length of 0 bytes"),
        (pcapng(FRAMES) + struct.pack("<3I", 6, 2**31, 0), "2,147,483,648 bytes"),
        (pcapng([]) + block(6, struct.pack("<5I", 9, 0, 0, 4, 4) + bytes(4)), "not described"),
        (pcapng([]) + block(6, struct.pack("<5I", 1, 0, 0, 400, 400) + bytes(4)), "longer than its block"),
    ],
    ids=range(10),
)
def test_bad_captures_are_refused(data, message):
    with pytest.raises(InputError, match=message):
        read(data)


@given(containers, st.lists(st.tuples(st.integers(0, 700), st.binary(min_size=1, max_size=4)), max_size=6))
@settings(max_examples=200)
@pytest.mark.filterwarnings("error")
def test_any_damage_gives_windows_or_a_message(container, changes):
    data = bytearray(container(FRAMES[:8]))
    for offset, replacement in changes:
        data[offset : offset + len(replacement)] = replacement
    try:
        packets, tally = read(bytes(data))
    except InputError:
        return
    windower = Windower(3, "original")
    rows = [*windower.add(packets), *windower.finish()]
    assert sum(each.packets.sum() for each in rows) == tally.frames - tally.skipped.total()
    assert all(np.isfinite(values).all() for each in rows for values in each.features.values())


def test_written_frames_are_valid():
    packets = Packets.concatenate([simulate(1500), *(simulate(40, attack) for attack in ATTACKS)])
    payloads = []
    for _, frame in frames_of(packets):
        inner = dpkt.ethernet.Ethernet(frame).data
        if isinstance(inner, dpkt.arp.ARP):
            continue
        written = inner.sum % 0xFFFF, inner.data.sum % 0xFFFF
        inner.sum = inner.data.sum = 0
        summed = dpkt.ip.IP(bytes(inner))
        assert written == (summed.sum % 0xFFFF, summed.data.sum % 0xFFFF)
        if getattr(inner.data, "dport", 0) == 80 and len(inner.data.data) > 100:
            payloads.append(inner.data.data)
    assert {dpkt.http.Request(payload).uri for payload in payloads} == {"/status"}
    assert_same_packets(read(pcap_of(packets))[0], packets)
