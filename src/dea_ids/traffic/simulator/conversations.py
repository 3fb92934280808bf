"""Many runs of one scripted exchange, drawn at once."""

from dataclasses import dataclass

import numpy as np

from dea_ids.traffic.packets import ACK, FIN, PSH, SYN, TCP, UDP, Packets

ARP = 0
"""Stands for ARP where an IP protocol number is expected."""
CLIENT, SERVER = True, False
EPHEMERAL_PORTS = (32768, 61000)


@dataclass(frozen=True)
class Step:
    """One packet of an exchange."""

    from_client: bool
    flags: int
    shortest: int
    longest: int | None = None


@dataclass(frozen=True)
class Script:
    protocol: int
    port: int | tuple[int, int]
    """The server's port, or a range to draw it from."""
    steps: tuple[Step, ...]
    repeats: tuple[int, int] = (1, 1)
    """How often `steps` recur in one exchange, as a range."""
    handshake: bool = False
    """Whether a TCP handshake and a close surround the steps."""
    client_port: int | None = None
    lasting: bool = False
    """Whether a client keeps one connection for all its exchanges."""


@dataclass(frozen=True)
class Hosts:
    """Addresses with the time to live that their packets arrive with."""

    addresses: np.ndarray
    ttls: np.ndarray


OPENING = (Step(CLIENT, SYN, 74), Step(SERVER, SYN | ACK, 74), Step(CLIENT, ACK, 66))
CLOSING = (Step(CLIENT, FIN | ACK, 66), Step(SERVER, FIN | ACK, 66), Step(CLIENT, ACK, 66))


def data(from_client: bool, shortest: int, longest: int | None = None) -> tuple[Step, Step]:
    """A TCP segment and its acknowledgement."""
    return Step(from_client, PSH | ACK, shortest, longest), Step(not from_client, ACK, 66)


def converse(
    random: np.random.Generator,
    script: Script,
    starts: np.ndarray,
    clients: Hosts,
    servers: Hosts,
    gap: float,
) -> Packets:
    """One exchange at each of `starts`, with about `gap` seconds between its packets."""
    count = len(starts)
    opening, closing = (OPENING, CLOSING) if script.handshake else ((), ())
    steps = (*opening, *script.steps, *closing)
    repeats = random.integers(script.repeats[0], script.repeats[1] + 1, count)
    body = repeats * len(script.steps)
    sizes = len(opening) + body + len(closing)
    exchange = np.repeat(np.arange(count), sizes)
    first = (np.cumsum(sizes) - sizes)[exchange]
    into_body = np.arange(len(exchange)) - first - len(opening)
    past_body = into_body - body[exchange]
    step = len(opening) + np.select(
        [into_body < 0, past_body >= 0],
        [into_body, len(script.steps) + past_body],
        into_body % len(script.steps),
    )

    client = random.integers(len(clients.addresses), size=count)
    server = random.integers(len(servers.addresses), size=count)
    client_port = random.integers(*EPHEMERAL_PORTS, size=count)
    if script.lasting:
        server = client % len(servers.addresses)
        client_port = EPHEMERAL_PORTS[0] + clients.addresses[client] * 7919 % 20_000
    if script.client_port is not None:
        client_port = np.full(count, script.client_port)
    lowest, highest = script.port if isinstance(script.port, tuple) else (script.port, script.port)
    server_port = random.integers(lowest, highest + 1, count)

    from_client = np.array([each.from_client for each in steps])[step]
    shortest = np.array([each.shortest for each in steps])[step]
    longest = np.array([each.longest or each.shortest for each in steps])[step]
    elapsed = np.cumsum(random.exponential(gap, len(exchange)))
    transport = script.protocol if script.protocol in (TCP, UDP) else 0
    length = random.integers(shortest, longest + 1)
    flags = np.array([each.flags for each in steps])[step]
    has_options = np.where(flags & SYN, np.minimum(length - 34, 40), 32)

    def by_side(of_client: np.ndarray, of_server: np.ndarray) -> np.ndarray:
        return np.where(from_client, of_client[exchange], of_server[exchange])

    return Packets(
        time=np.round(starts[exchange] + elapsed - elapsed[first], 6),
        length=length,
        is_arp=np.full(len(exchange), script.protocol == ARP),
        source=by_side(clients.addresses[client], servers.addresses[server]),
        destination=by_side(servers.addresses[server], clients.addresses[client]),
        protocol=np.full(len(exchange), script.protocol),
        ttl=by_side(clients.ttls[client], servers.ttls[server]) * (script.protocol != ARP),
        transport=np.full(len(exchange), transport),
        source_port=by_side(client_port, server_port) * bool(transport),
        destination_port=by_side(server_port, client_port) * bool(transport),
        flags=flags,
        header_length=np.select([transport == UDP, transport != TCP, length < 66], [8, 0, 20], has_options),
    )
