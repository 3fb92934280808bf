"""What each packet's flow has carried so far. A flow is an unordered pair of ends, with no time-out."""

import numpy as np

from dea_ids.traffic.packets import Packets

MIXERS = np.uint64(0x9E3779B97F4A7C15), np.uint64(0xC2B2AE3D27D4EB4F)


class Flows:
    """Running values, one for each packet; 0 for a packet outside any flow."""

    def __init__(self, packets: Packets) -> None:
        members = np.flatnonzero(packets.transport)
        one = packets.source.astype(np.int64) << 16 | packets.source_port
        other = packets.destination.astype(np.int64) << 16 | packets.destination_port
        low, high = np.minimum(one, other) << 8 | packets.transport, np.maximum(one, other)
        order, opens = _group(low[members], high[members])
        self._size = len(packets)
        self._order = members[order]
        self._flow = np.cumsum(opens) - 1
        self._first = np.flatnonzero(opens)[self._flow]

    def packets_so_far(self) -> np.ndarray:
        return self._in_packet_order(np.arange(1, len(self._first) + 1) - self._first)

    def total_so_far(self, values: np.ndarray) -> np.ndarray:
        grouped = values[self._order]
        if not grouped.any():
            return np.zeros(self._size)
        running = np.cumsum(grouped, dtype=np.int64)
        return self._in_packet_order(running - (running - grouped)[self._first])

    def duration_so_far(self, time: np.ndarray) -> np.ndarray:
        """From the earliest time to the latest, since time can step backwards in a capture."""
        grouped = time[self._order]
        if ((grouped[1:] >= grouped[:-1]) | (self._flow[1:] != self._flow[:-1])).all():
            return self._in_packet_order(grouped - grouped[self._first])
        times, rank = np.unique(grouped, return_inverse=True)
        # An offset for each flow makes one running extreme start again at every flow.
        offset = self._flow * len(times)
        latest = np.maximum.accumulate(rank + offset) - offset
        earliest = np.minimum.accumulate(rank - offset) + offset
        return self._in_packet_order(times[latest] - times[earliest])

    def _in_packet_order(self, grouped: np.ndarray) -> np.ndarray:
        values = np.zeros(self._size)
        values[self._order] = grouped
        return values


def changes(values: np.ndarray) -> np.ndarray:
    """Which values differ from the one before, the first included."""
    differs = np.ones(len(values), bool)
    differs[1:] = values[1:] != values[:-1]
    return differs


def _group(low: np.ndarray, high: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A stable order that puts equal pairs together, and where in it each pair begins."""
    # One sort of hashes that carry their index is several times quicker than a sort by two keys.
    bits = len(low).bit_length()
    mixed = low.view(np.uint64) * MIXERS[0]
    hashes = (mixed ^ mixed >> 29 ^ high.view(np.uint64)) * MIXERS[1] >> bits << bits
    keys = np.sort(hashes | np.arange(len(low), dtype=np.uint64))
    order = (keys & (1 << bits) - 1).view(np.int64)
    opens = changes(low[order]) | changes(high[order])
    if not np.array_equal(opens, changes(keys >> bits)):
        order = np.lexsort((high, low))
        opens = changes(low[order]) | changes(high[order])
    return order, opens
