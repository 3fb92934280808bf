"""Five-tuple flows as bytes: the first 256 of each of the first 16 packets (MACML, section 3.2).

The bytes begin at the IP or ARP header, which leaves out link-layer addresses and VLAN tags.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view

from dea_ids.traffic.flows import changes
from dea_ids.traffic.frames import Frames
from dea_ids.traffic.masking import mask_packets
from dea_ids.traffic.packets import Packets

PACKETS, PACKET_BYTES = 16, 256
PIECE_PACKETS = 500_000
"""A capture is cut into pieces of this many packets, to bound memory. Flows begin anew in each."""
CONTENT = "content"


@dataclass(frozen=True)
class Flows:
    packets: np.ndarray
    """(packet, byte): the packets of one flow after the other, without the empty slots."""
    lengths: np.ndarray

    @classmethod
    def of(cls, table: pd.DataFrame) -> Flows:
        """From the rows that `read_flows` gives."""
        contents = table[CONTENT].tolist()
        packets = np.frombuffer(b"".join(contents), np.uint8).reshape(-1, PACKET_BYTES)
        return cls(packets, np.fromiter(map(len, contents), int) // PACKET_BYTES)

    def __len__(self) -> int:
        return len(self.lengths)

    @cached_property
    def starts(self) -> np.ndarray:
        return self.lengths.cumsum() - self.lengths

    def take(self, which: np.ndarray) -> Flows:
        flow, position = np.nonzero(np.arange(PACKETS) < self.lengths[which, None])
        return Flows(self.packets[self.starts[which][flow] + position], self.lengths[which])

    def tensors(self, which: np.ndarray) -> np.ndarray:
        """(flow, 16, 256), filled up with zeros."""
        tensors = np.zeros((len(which), PACKETS, PACKET_BYTES), np.uint8)
        tensors[np.arange(PACKETS) < self.lengths[which, None]] = self.take(which).packets
        return tensors


def read_flows(batches: Iterable[Frames], idle_seconds: float) -> Iterator[pd.DataFrame]:
    """A table for each piece of a capture, with a row for each flow in the order of their first packets.

    `content` holds the masked bytes. The other columns say which flow it is, and no model sees them.
    """
    headers: list[Packets] = []
    heads: list[np.ndarray] = []
    for frames in batches:
        taken = 0
        while taken < len(frames.packets):
            part = slice(taken, taken + PIECE_PACKETS - sum(map(len, heads)))
            headers.append(frames.packets[part])
            heads.append(_first_bytes(frames.data, frames.network_start[part], frames.end[part]))
            taken = part.stop
            if sum(map(len, heads)) == PIECE_PACKETS:
                yield _flows_of(Packets.concatenate(headers), np.concatenate(heads), idle_seconds)
                headers, heads = [], []
    if heads:
        yield _flows_of(Packets.concatenate(headers), np.concatenate(heads), idle_seconds)


def _first_bytes(data: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    heads = sliding_window_view(np.pad(data, (0, PACKET_BYTES)), PACKET_BYTES)[starts]
    sizes = np.minimum(ends - starts, PACKET_BYTES).astype(np.int16)
    heads *= np.arange(PACKET_BYTES, dtype=np.int16) < sizes[:, None]
    return heads


def _flows_of(packets: Packets, heads: np.ndarray, idle_seconds: float) -> pd.DataFrame:
    flow = number_flows(packets, idle_seconds)
    order, sizes = np.argsort(flow, kind="stable"), np.bincount(flow)
    starts = sizes.cumsum() - sizes
    kept = order[np.arange(len(order)) - starts.repeat(sizes) < PACKETS]
    heads = heads[kept]
    mask_packets(heads, packets.is_arp[kept])
    edges = (np.minimum(sizes, PACKETS).cumsum() * PACKET_BYTES).tolist()
    content, first = heads.tobytes(), packets[order[starts]]
    return pd.DataFrame(
        {
            "start_time": np.minimum.reduceat(packets.time[order], starts),
            "end_time": np.maximum.reduceat(packets.time[order], starts),
            "source": first.source,
            "source_port": first.source_port,
            "destination": first.destination,
            "destination_port": first.destination_port,
            "protocol": first.protocol,
            "packets": sizes,
            CONTENT: [content[start:end] for start, end in zip([0, *edges], edges, strict=False)],
        }
    )


def number_flows(packets: Packets, idle_seconds: float) -> np.ndarray:
    """Each packet's flow, both directions together. Flows are numbered as they begin, never by address."""
    one = packets.source.astype(np.int64) << 16 | packets.source_port
    other = packets.destination.astype(np.int64) << 16 | packets.destination_port
    protocol = np.where(packets.is_arp, 256, packets.protocol.astype(np.int64))
    lower, upper = np.minimum(one, other), np.maximum(one, other) << 9 | protocol
    order = np.lexsort((lower, upper))
    begins = changes(lower[order]) | changes(upper[order])
    begins[1:] |= np.abs(np.diff(packets.time[order])) > idle_seconds
    first_packet = np.empty(len(order), int)
    first_packet[order] = order[begins][begins.cumsum() - 1]
    return (np.cumsum(first_packet == np.arange(len(order))) - 1)[first_packet]
