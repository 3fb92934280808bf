"""The capture reader: pcap or pcapng, from a file or a pipe, in flat memory."""

import select
import signal
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import BinaryIO

from dea_ids.errors import InputError, refuse_lfs_pointer, some_of
from dea_ids.memory import keep_freed_memory
from dea_ids.traffic.frames import IPV6_FRAMES, PADDING, Frames, decode
from dea_ids.traffic.records import PCAP_MAGICS, PCAPNG_MAGIC, Damage, Pcap, Pcapng

BLOCK_BYTES = 1 << 21
MAGIC_BYTES = 4
PIPE_SECONDS = 0.2
"""How long what has come down a pipe may wait for more."""


@dataclass
class CaptureTally:
    frames: int = 0
    skipped: Counter[str] = field(default_factory=Counter)
    """Frames that are no part of any window, by reason."""
    cut: list[str] = field(default_factory=list)
    """The captures that end within a frame."""

    def notes(self) -> list[str]:
        """What the user must be told."""
        notes = []
        if self.skipped:
            share = self.skipped.total() / self.frames
            notes.append(
                f"Skipped {self.skipped.total():,} of {self.frames:,} frames ({share:.1%}): {self.reasons()}."
            )
        if self.skipped[IPV6_FRAMES]:
            notes.append(
                "The features are defined for IPv4 and ARP only, so an attack over IPv6 is not seen."
            )
        if self.cut:
            notes.append(f"Cut short: {some_of(self.cut)}. The complete packets before the cut are kept.")
        return notes

    def reasons(self) -> str:
        return some_of(f"{count:,} {reason}" for reason, count in self.skipped.most_common())


def is_capture(start: bytes) -> bool:
    return start[:MAGIC_BYTES] in (*PCAP_MAGICS, PCAPNG_MAGIC)


def read_frames(
    stream: BinaryIO, name: str, tally: CaptureTally, block_bytes: int = BLOCK_BYTES, live: bool = False
) -> Iterator[Frames]:
    """Batches of frames, in the capture's order. With `live`, a batch does not wait for a full block."""
    keep_freed_memory()
    container: Pcap | Pcapng | None = None
    rest, frames, is_cut = b"", 0, False
    try:
        for fresh in _blocks(stream, block_bytes, live):
            block = b"".join([rest, *fresh, PADDING])
            size = len(block) - len(PADDING)
            if container is None and size < MAGIC_BYTES:
                rest = block[:size]
                continue
            container = container or _container(block, name)
            for records in container.find(block, size):
                frames += len(records.start)
                tally.frames += len(records.start)
                yield decode(block, records, tally.skipped)
            rest = block[container.used : size]
    except EOFError:
        is_cut = True
    except Damage as damage:
        frames += damage.sound_frames
        place = f" after frame {frames:,}" if frames else ""
        raise InputError(
            f"{name} is damaged{place}: {damage}. Copy it again, or repair it with pcapfix."
        ) from None
    if container is None:
        raise InputError(f"{name} is {'too short to be a capture' if rest or is_cut else 'empty'}.")
    if rest or is_cut:
        tally.cut.append(name)


def _container(start: bytes, name: str) -> Pcap | Pcapng:
    refuse_lfs_pointer(start, name)
    if not is_capture(start):
        raise InputError(f"{name} is not a pcap or pcapng capture. Write one with tcpdump -w or Wireshark.")
    return Pcapng() if start.startswith(PCAPNG_MAGIC) else Pcap()


def _blocks(stream: BinaryIO, block_bytes: int, live: bool) -> Iterator[list[bytes]]:
    """What was read before a decompressor's `EOFError` is given before the error is."""
    parts: list[bytes] = []
    held, deadline = 0, 0.0
    read = partial(stream.read1, block_bytes)  # type: ignore[attr-defined]
    try:
        for part in _until_interrupted(read) if live else iter(read, b""):
            deadline = deadline if parts else time.monotonic() + PIPE_SECONDS
            parts.append(part)
            held += len(part)
            if held >= block_bytes or (live and not _more_arrives(stream, deadline)):
                yield parts
                parts, held = [], 0
    except EOFError:
        yield parts
        raise
    yield parts


def _until_interrupted(read: Callable[[], bytes]) -> Iterator[bytes]:
    """Ctrl-C is how a live capture ends: the packets that have arrived are still dealt with."""
    if threading.current_thread() is not threading.main_thread():
        yield from iter(read, b"")
        return
    is_waiting = is_stopped = False

    def stop(*_: object) -> None:
        nonlocal is_stopped
        if is_waiting or is_stopped:
            raise KeyboardInterrupt
        is_stopped = True

    previous = signal.signal(signal.SIGINT, stop)
    try:
        while not is_stopped:
            is_waiting = True
            part = read()
            is_waiting = False
            if not part:
                return
            yield part
    except KeyboardInterrupt:
        return
    finally:
        signal.signal(signal.SIGINT, previous)


def _more_arrives(stream: BinaryIO, deadline: float) -> bool:
    wait = deadline - time.monotonic()
    return wait > 0 and bool(select.select([stream], [], [], wait)[0])
