"""Captures for tests: simulated traffic, and the same frames in other containers."""

import io
import struct
from dataclasses import fields

import dpkt
import numpy as np

from dea_ids.traffic.capture import CaptureTally, read_frames
from dea_ids.traffic.packets import Packets
from dea_ids.traffic.pcap_writer import write_pcap
from dea_ids.traffic.simulator.attacks import ATTACKS, capture
from dea_ids.traffic.simulator.networks import CLINIC

IPV6_FRAME = bytes(12) + b"\x86\xdd\x60" + bytes(39)


def simulate(count=600, attack=None, start=CLINIC.epoch, seed=0):
    return capture(np.random.default_rng(seed), CLINIC, ATTACKS.get(attack), start, count)


def pcap_of(packets, **options):
    stream = io.BytesIO()
    write_pcap(packets, stream, np.random.default_rng(0), **options)
    return stream.getvalue()


def save(path, packets):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(pcap_of(packets))
    return path


def frames_of(packets):
    """Pairs of a time in microseconds and a frame."""
    return [(round(time * 1e6), frame) for time, frame in dpkt.pcap.Reader(io.BytesIO(pcap_of(packets)))]


def pcap(frames, order="<", nanoseconds=False, link=1):
    magic, scale = (0xA1B23C4D, 1000) if nanoseconds else (0xA1B2C3D4, 1)
    records = (
        struct.pack(f"{order}4I", time // 10**6, time % 10**6 * scale, len(frame), len(frame)) + frame
        for time, frame in frames
    )
    return struct.pack(f"{order}IHHiIII", magic, 2, 4, 0, 0, 65535, link) + b"".join(records)


def block(kind, body, order="<"):
    body += bytes(-len(body) % 4)
    length = struct.pack(f"{order}I", len(body) + 12)
    return struct.pack(f"{order}I", kind) + length + body + length


def pcapng(frames, order="<", nanoseconds=False, link=1):
    """The frames are on a second interface, with a time offset, a comment each, and other blocks between."""
    offset = 1000
    options = struct.pack(f"{order}HHB3xHHq", 9, 1, 9 if nanoseconds else 6, 14, 8, offset) + bytes(4)
    blocks = [
        block(0x0A0D0D0A, struct.pack(f"{order}IHHq", 0x1A2B3C4D, 1, 0, -1), order),
        block(1, struct.pack(f"{order}HHI", 201, 0, 0), order),
        block(1, struct.pack(f"{order}HHI", link, 0, 0) + options, order),
    ]
    for number, (time, frame) in enumerate(frames):
        ticks = (time - offset * 10**6) * (1000 if nanoseconds else 1)
        head = struct.pack(f"{order}5I", 1, ticks >> 32, ticks & 0xFFFFFFFF, len(frame), len(frame))
        comment = bytes(-len(frame) % 4) + struct.pack(f"{order}HH", 1, 4) + b"note" + bytes(4)
        blocks += [block(6, head + frame + comment, order), *[block(5, bytes(12), order)] * (number % 7 == 0)]
    return b"".join(blocks)


def read(data, **options):
    tally = CaptureTally()
    parts = [frames.packets for frames in read_frames(io.BytesIO(data), "capture", tally, **options)]
    return Packets.concatenate(parts) if parts else simulate(1)[:0], tally


def assert_same_packets(found, expected, but=()):
    for name in {field.name for field in fields(Packets)} - set(but):
        np.testing.assert_allclose(getattr(found, name), getattr(expected, name), 0, 5e-7, err_msg=name)
