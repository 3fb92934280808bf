"""Made-up attack classes for meta-training, which a handful of real ones cannot give enough variety.

A made-up class is a real attack, or benign traffic, with the same few bytes overwritten in all its packets.
"""

import numpy as np

from dea_ids.models.macml.episodes import Episodes, flatten
from dea_ids.traffic.flow_bytes import PACKET_BYTES, Flows

FROM_BENIGN = 0.4
"""The share of the made-up classes that begin as benign flows."""
REACHES = (40, 64, 128, PACKET_BYTES)
"""How far into the packets the changes of one class go."""
CHANGED_SHARE = (0.02, 0.3)


def invent_attacks(
    flows: Flows, episodes: Episodes, benign: np.ndarray, share: float, random: np.random.Generator
) -> tuple[Flows, Episodes]:
    """The episodes, over copies of their flows, with about `share` of their attacks made up."""
    shape = (len(episodes), episodes.classes, -1)
    drawn = np.concatenate([episodes.support.reshape(shape), episodes.query.reshape(shape)], axis=-1)
    size, shots = drawn.shape[-1], episodes.support.shape[1] // episodes.classes
    invented = np.argwhere(random.random((len(episodes), episodes.classes - 1)) < share) + np.array([0, 1])
    for episode, label in invented[random.random(len(invented)) < FROM_BENIGN]:
        unused = benign[~np.isin(benign, drawn[episode])]
        if len(unused) >= size:
            drawn[episode, label] = random.choice(unused, size, replace=False)

    copies, numbers = flows.take(drawn.ravel()), np.arange(drawn.size).reshape(drawn.shape)
    for episode, label in invented:
        own = numbers[episode, label]
        first = copies.starts[own[0]]
        _overwrite(copies.packets[first : first + copies.lengths[own].sum()], random)
    return copies, Episodes(episodes.tasks, flatten(numbers[..., :shots]), flatten(numbers[..., shots:]))


def _overwrite(packets: np.ndarray, random: np.random.Generator) -> None:
    reach = random.choice(REACHES)
    places = np.flatnonzero(random.random(reach) < random.uniform(*CHANGED_SHARE))
    packets[:, places] = 256 ** random.random(len(places)) - 1
    if random.random() < 0.5:
        packets[:, reach:] = 0
