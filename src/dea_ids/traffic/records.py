"""The records of the pcap and pcapng formats, found in one block of bytes at a time."""

import struct
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

MAX_FRAME_BYTES = 1 << 20
"""Four times what libpcap captures at most."""
MAX_BLOCK_BYTES = 1 << 26
PCAP_MAGICS = {
    b"\xd4\xc3\xb2\xa1": ("<", 10**6),
    b"\xa1\xb2\xc3\xd4": (">", 10**6),
    b"\x4d\x3c\xb2\xa1": ("<", 10**9),
    b"\xa1\xb2\x3c\x4d": (">", 10**9),
}
"""The byte order and the ticks in a second."""
PCAP_FILE_HEADER, PCAP_RECORD_HEADER = 24, 16
PCAPNG_MAGIC = b"\n\r\r\n"
PCAPNG_ORDERS = {b"\x4d\x3c\x2b\x1a": "<", b"\x1a\x2b\x3c\x4d": ">"}
SECTION, INTERFACE, OLD_PACKET, SIMPLE_PACKET, PACKET = 0x0A0D0D0A, 1, 2, 3, 6
SMALLEST_BLOCK, PACKET_BLOCK_HEADER = 12, 28
RESOLUTION_OPTION, OFFSET_OPTION = 9, 14
MAX_INTERFACES = 1 << 16
UNTIMED = -1
"""Stands for the link type of a record that has no time."""


class Damage(Exception):
    """The bytes break the format. The message completes "The file is damaged: ..."."""

    sound_frames = 0
    """How many frames of the batch are known to lie before the damage."""


@dataclass(frozen=True)
class Records:
    """Frames in a block, one element of each array a frame."""

    start: np.ndarray
    captured: np.ndarray
    length: np.ndarray
    """On the wire: more than `captured` if the capture has a snap length."""
    time: np.ndarray
    link_type: np.ndarray


def numbers_at(block: bytes, offsets: np.ndarray, dtype: str) -> np.ndarray:
    """The integers that begin at these offsets, aligned or not."""
    count = len(block) - np.dtype(dtype).itemsize + 1
    return np.ndarray(count, dtype, block, strides=(1,))[offsets].astype(np.int64)


def _check_lengths(captured: np.ndarray, length: np.ndarray) -> np.ndarray:
    length = np.maximum(captured, length)
    if (absurd := (length == 0) | (length > MAX_FRAME_BYTES)).any():
        first = int(absurd.argmax())
        damage = Damage(
            f"a frame claims {length[first]:,} bytes, where 1 to {MAX_FRAME_BYTES:,} are accepted"
        )
        damage.sound_frames = first
        raise damage
    return length


class Pcap:
    def __init__(self) -> None:
        self.used = 0
        """The bytes of the last block that `find` has dealt with; the rest must come again."""
        self._header = b""

    def find(self, block: bytes, size: int) -> Iterator[Records]:
        """The whole records in the first `size` bytes."""
        self.used = 0
        if not self._header:
            if size < PCAP_FILE_HEADER:
                return
            self._header, self.used = block[:PCAP_FILE_HEADER], PCAP_FILE_HEADER
        order, ticks = PCAP_MAGICS[self._header[:4]]
        starts = self._walk(block, size, order)
        if not len(starts):
            return
        seconds, fraction, captured, length = (
            numbers_at(block, starts - back, f"{order}u4") for back in (16, 12, 8, 4)
        )
        link_type = struct.unpack_from(f"{order}I", self._header, 20)[0] & 0xFFFF
        length = _check_lengths(captured, length)
        yield Records(starts, captured, length, seconds + fraction / ticks, np.full(len(starts), link_type))

    def _walk(self, block: bytes, size: int, order: str) -> np.ndarray:
        # Reading spends most of its time in this loop, so it does nothing but step.
        captured_at = struct.Struct(f"{order}8xI").unpack_from
        offsets, offset, last = [], self.used, size - PCAP_RECORD_HEADER
        while offset <= last:
            offsets.append(offset)
            offset += captured_at(block, offset)[0] + 16
        # A record that the block cuts comes again, unless its length is absurd and must be reported.
        if offset > size and captured_at(block, offsets[-1])[0] <= MAX_FRAME_BYTES:
            offset = offsets.pop()
        self.used = offset
        return np.array(offsets, np.int64) + PCAP_RECORD_HEADER


class Pcapng:
    def __init__(self) -> None:
        self.used = 0
        self._order = "<"
        self._interfaces: list[tuple[int, int, int]] = []
        """The link type, the ticks in a second, and the seconds to add to a time."""

    def find(self, block: bytes, size: int) -> Iterator[Records]:
        self.used = 0
        while True:
            if offsets := self._walk(block, size):
                yield self._records(block, np.array(offsets, np.int64))
            if not self._begin_section(block, size):
                return

    def _walk(self, block: bytes, size: int) -> list[int]:
        """The offsets of the packet blocks up to the next section."""
        header_at = struct.Struct(f"{self._order}II").unpack_from
        offsets, offset, last = [], self.used, size - SMALLEST_BLOCK
        while offset <= last:
            kind, length = header_at(block, offset)
            if kind == PACKET and 32 <= length <= size - offset:
                offsets.append(offset)
            elif kind == SECTION or not self._is_whole(block, offset, length, size):
                break
            elif kind == INTERFACE:
                self._add_interface(block[offset + 8 : offset + length - 4])
            elif kind in (PACKET, OLD_PACKET, SIMPLE_PACKET):
                offsets.append(offset)
            offset += length
        self.used = offset
        return offsets

    def _is_whole(self, block: bytes, offset: int, length: int, size: int) -> bool:
        is_packet = struct.unpack_from(f"{self._order}I", block, offset)[0] == PACKET
        if length % 4 or not SMALLEST_BLOCK <= length <= (
            2 * MAX_FRAME_BYTES if is_packet else MAX_BLOCK_BYTES
        ):
            raise Damage(f"a block claims a length of {length:,} bytes")
        end = offset + length
        if end <= size and block[end - 4 : end] != block[offset + 4 : offset + 8]:
            raise Damage("the two lengths of a block differ")
        return end <= size

    def _begin_section(self, block: bytes, size: int) -> bool:
        offset = self.used
        if size - offset < SMALLEST_BLOCK or not block.startswith(PCAPNG_MAGIC, offset):
            return False
        if (order := PCAPNG_ORDERS.get(block[offset + 8 : offset + 12])) is None:
            raise Damage("a section has no byte-order mark")
        self._order, self._interfaces = order, []
        (length,) = struct.unpack_from(f"{order}I", block, offset + 4)
        if not self._is_whole(block, offset, length, size):
            return False
        self.used += length
        return True

    def _add_interface(self, body: bytes) -> None:
        if len(body) < 8 or len(self._interfaces) == MAX_INTERFACES:
            raise Damage("an interface's description is too short, or there are too many")
        ticks, shift, at = 10**6, 0, 8
        while at + 4 <= len(body):
            code, length = struct.unpack_from(f"{self._order}HH", body, at)
            value = body[at + 4 : at + 4 + length]
            if code == RESOLUTION_OPTION and value:
                ticks = (2 if value[0] & 0x80 else 10) ** (value[0] & 0x7F)
            elif code == OFFSET_OPTION and len(value) == 8:
                (shift,) = struct.unpack(f"{self._order}q", value)
            elif code == 0:
                break
            at += 4 + length + -length % 4
        if ticks >= 1 << 63:
            raise Damage("an interface has an impossible time resolution")
        self._interfaces.append((struct.unpack_from(f"{self._order}H", body)[0], ticks, shift))

    def _records(self, block: bytes, offsets: np.ndarray) -> Records:
        kind, size, interface, high, low, captured, length = (
            numbers_at(block, offsets + at, f"{self._order}u4") for at in range(0, PACKET_BLOCK_HEADER, 4)
        )
        if (size != numbers_at(block, offsets + size - 4, f"{self._order}u4")).any():
            raise Damage("the two lengths of a block differ")
        timed = kind != SIMPLE_PACKET
        if (kind != PACKET).any():
            length = np.where(timed, length, interface)
            interface = np.where(
                kind == PACKET, interface, numbers_at(block, offsets + 8, f"{self._order}u2")
            )
            interface, captured = interface * timed, captured * timed
        length = _check_lengths(captured, length)
        if (timed & (captured > size - PACKET_BLOCK_HEADER - 4)).any():
            raise Damage("a frame is longer than its block")
        if interface.max() >= len(self._interfaces):
            raise Damage("a frame names an interface that is not described")
        link_type, ticks, shift = np.array(self._interfaces, np.int64).T[:, interface]
        seconds, fraction = np.divmod((high << 32 | low).view(np.uint64), ticks.astype(np.uint64))
        time = seconds.astype(np.float64) + shift + fraction / ticks
        return Records(
            offsets + PACKET_BLOCK_HEADER, captured, length, time, np.where(timed, link_type, UNTIMED)
        )
