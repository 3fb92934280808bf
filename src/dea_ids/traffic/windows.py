"""From a stream of packets to windows, in flat memory. How the packets are batched changes nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from dea_ids.traffic.columns import BUFFER_PACKETS, Columns, Release, Windows, packet_records
from dea_ids.traffic.flows import changes
from dea_ids.traffic.hosts import NO_HOST, by_host
from dea_ids.traffic.packets import Packets
from dea_ids.traffic.records import PCAP_FILE_HEADER, PCAP_RECORD_HEADER

__all__ = ["Columns", "Release", "Rows", "Windower", "capture_windows"]

PIECE_BYTES = 10_000_000
MAX_HOSTS = 20_000
"""Forged addresses must not fill the memory: beyond this many, all open windows end with the piece."""


@dataclass(frozen=True)
class Rows:
    """Windows, one element of each array a window. Addresses are integers."""

    features: Columns
    start_time: np.ndarray
    end_time: np.ndarray
    packets: np.ndarray
    top_source: np.ndarray
    top_destination: np.ndarray
    host: np.ndarray


def capture_windows(packets: Packets, size: int, release: Release) -> Columns:
    """The features of a whole capture."""
    windower = Windower(size, release)
    parts = [rows.features for rows in (*windower.add(packets), *windower.finish())]
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


class Windower:
    """Flows start afresh with every piece of 10 MB, and so do the windows of the whole link.

    With `local_networks`, each host has windows of its own. These run on from piece to piece: on a busy
    link, a quiet device would otherwise never fill one.
    """

    def __init__(self, size: int, release: Release, local_networks: Sequence[str] | None = None) -> None:
        self._release, self._local_networks = release, local_networks
        self._streams = _Streams(size, release)
        self._piece: list[Packets] = []
        self._piece_bytes, self._dealt = PCAP_FILE_HEADER, 0

    def add(
        self, packets: Packets, all_lengths: np.ndarray | None = None, kept: np.ndarray | None = None
    ) -> Iterator[Rows]:
        """The windows of each piece that these packets complete. Skipped frames count too: see `Frames`."""
        lengths = packets.length if all_lengths is None else all_lengths
        written = self._piece_bytes + np.cumsum(lengths + PCAP_RECORD_HEADER, dtype=np.int64)
        start = 0
        # As `tcpdump -C 10` does: cut after the frame that takes a file past 10 MB.
        while (last := int(np.searchsorted(written, PIECE_BYTES, side="right"))) < len(written):
            end = last + 1 if kept is None else int(np.searchsorted(kept, last, side="right"))
            self._piece.append(packets[start:end])
            yield from self._end_piece()
            start, written = end, written - written[last] + PCAP_FILE_HEADER
        self._piece.append(packets[start:])
        self._piece_bytes = int(written[-1]) if len(written) else self._piece_bytes

    def completed(self) -> Iterator[Rows]:
        """The full windows so far, without waiting for the piece to end."""
        yield from self._streams.add(self._fresh_records(), closing=False)

    def finish(self) -> Iterator[Rows]:
        """All that is left, short windows included."""
        yield from self._streams.add(self._fresh_records(), closing=True)

    def _end_piece(self) -> Iterator[Rows]:
        if self._local_networks is None:
            yield from self.finish()
        else:
            yield from self.completed()
            if self._streams.count > MAX_HOSTS:
                yield from self.finish()
        self._piece, self._dealt = [], 0

    def _fresh_records(self) -> Columns | None:
        if sum(map(len, self._piece)) == self._dealt:
            return None
        piece = Packets.concatenate(self._piece)
        records = {
            name: values[self._dealt :] for name, values in packet_records(piece, self._release).items()
        }
        self._piece, self._dealt = [piece], len(piece)
        if self._local_networks is None:
            return records | {"host": np.full(len(records["time"]), NO_HOST)}
        index, host = by_host(records["source"], records["destination"], self._local_networks)
        return _take(records, index) | {"host": host}


class _Streams:
    """A stream of records for each host, of which only the tail is held."""

    def __init__(self, size: int, release: Release) -> None:
        self._size, self._release = size, release
        self._held: Columns | None = None
        self._held_positions = np.zeros(0, np.int64)
        self.count = 0

    def add(self, fresh: Columns | None, closing: bool) -> Iterator[Rows]:
        if fresh is None and (self._held is None or not closing):
            return
        records = _join(self._held, fresh)
        arrival = np.arange(len(records["host"]))
        if (records["host"][1:] < records["host"][:-1]).any():
            arrival = np.argsort(records["host"], kind="stable")
            records = _take(records, arrival)
        opens = changes(records["host"])
        firsts = np.flatnonzero(opens)
        lengths = np.diff(firsts, append=len(opens))
        held = len(self._held_positions)
        begins_at = np.append(self._held_positions, 0)[np.minimum(arrival[firsts], held)]
        position = np.arange(len(opens)) + np.repeat(begins_at - firsts, lengths)
        if "flow_rate" in records:
            records["flow_rate"] = _carried_forward(records["flow_rate"], opens)

        starts = np.flatnonzero(opens | (position % self._size == 0))
        windows = Windows(records, position, starts)
        completed_at = arrival[starts + windows.counts - 1]
        full = np.flatnonzero((windows.counts == self._size) & (completed_at >= held))
        short = np.flatnonzero(closing & (windows.counts < self._size) & (position[starts] % self._size == 0))
        due = np.concatenate([full[np.argsort(completed_at[full], kind="stable")], short])

        # The next window needs the record before its first, and the buffer that this record is in.
        given = (begins_at + lengths) // self._size * self._size
        needed = np.maximum(given - 1, 0) // BUFFER_PACKETS * BUFFER_PACKETS
        tail = np.flatnonzero(position >= np.repeat(needed, lengths))[: 0 if closing else None]
        self._held, self._held_positions = None if closing else _take(records, tail), position[tail]
        self.count = 0 if closing else len(firsts)
        if len(due):
            yield Rows(
                features=_take(windows.revised() if self._release == "revised" else windows.original(), due),
                start_time=windows.earliest[due],
                end_time=windows.latest[due],
                packets=windows.counts[due],
                top_source=windows.mode(records["source"])[due],
                top_destination=windows.mode(records["destination"])[due],
                host=records["host"][starts[due]],
            )


def _take(columns: Columns, index: np.ndarray) -> Columns:
    return {name: values[index] for name, values in columns.items()}


def _join(held: Columns | None, fresh: Columns | None) -> Columns:
    if held and fresh:
        return {name: np.concatenate([values, fresh[name]]) for name, values in held.items()}
    return held or fresh or {}


def _carried_forward(rates: np.ndarray, opens: np.ndarray) -> np.ndarray:
    """A record without a rate has that of the record before it; 0 at the start of a stream."""
    has_rate = ~np.isnan(rates)
    return np.where(has_rate, rates, 0)[np.maximum.accumulate(np.arange(len(rates)) * (has_rate | opens))]
