"""Flows as the network takes them.

Most flows have far fewer than 16 packets. Several short flows therefore share one row of packet slots, and
the network keeps them apart with masks: it computes the same, and spends little on padding.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch

from dea_ids.traffic.flow_bytes import PACKET_BYTES, PACKETS, Flows

EMPTY, SHUT = -1, -1e4
SCALED = (np.log1p(np.arange(256)) / np.log(256)).astype(np.float32)
"""Each byte's value as an input. Flags and protocol numbers are small, and would drown among random bytes."""


class Packed(NamedTuple):
    """Sets of equally many flows. Each tensor begins with the dimensions (set, row, slot)."""

    packets: torch.Tensor
    position: torch.Tensor
    """The packet's place in its flow."""
    follows: torch.Tensor
    """1 where the slot before holds the same flow's previous packet, else 0."""
    apart: torch.Tensor
    """For each pair of slots in a row: 0 within a flow, and else a number that shuts attention off."""
    pooling: torch.Tensor
    """(set, flow, row × slot): the weights that average each flow's packets."""

    def one(self, number: int = 0) -> Packed:
        return Packed(*(tensor[number] for tensor in self))


def pack(flows: Flows, sets: np.ndarray, like: torch.Tensor) -> Packed:
    """`sets` has a row of flow numbers for each set. The result has the device and precision of `like`."""
    lengths = flows.lengths[sets]
    starts = np.array([first_slots(each) for each in lengths])
    rows = (starts + lengths - 1).max() // PACKETS + 1
    in_set, flow, position = np.nonzero(np.arange(PACKETS) < lengths[..., None])
    slot = starts[in_set, flow] + position

    packets = np.zeros((len(sets), rows * PACKETS, PACKET_BYTES), np.float32)
    packets[in_set, slot] = SCALED[flows.packets[flows.starts[sets[in_set, flow]] + position]]
    positions, owners = np.zeros(packets.shape[:2], int), np.full(packets.shape[:2], EMPTY)
    positions[in_set, slot], owners[in_set, slot] = position, flow
    pooling = np.zeros((*sets.shape, rows * PACKETS))
    pooling[in_set, flow, slot] = 1 / lengths[in_set, flow]

    shape = (len(sets), rows, PACKETS)
    positions, owners = positions.reshape(shape), owners.reshape(shape)
    return Packed(
        torch.from_numpy(packets.reshape(*shape, PACKET_BYTES)).to(like),
        torch.from_numpy(positions).to(like.device),
        torch.from_numpy(positions[..., None] > 0).to(like),
        torch.from_numpy(owners[..., None] != owners[..., None, :]).to(like) * SHUT,
        torch.from_numpy(pooling).to(like),
    )


def first_slots(lengths: Sequence[int] | np.ndarray) -> np.ndarray:
    """Where each flow begins. The longest go first, each into the first row that has room."""
    starts, used = np.zeros(len(lengths), int), [0]
    for flow in np.argsort(np.negative(lengths), kind="stable").tolist():
        length = int(lengths[flow])
        row = next((row for row, taken in enumerate(used) if taken + length <= PACKETS), len(used))
        if row == len(used):
            used.append(0)
        starts[flow] = row * PACKETS + used[row]
        used[row] += length
    return starts
