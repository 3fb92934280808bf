"""The simulated networks and their benign traffic."""

from dataclasses import dataclass
from ipaddress import IPv4Address

import numpy as np

from dea_ids.traffic.packets import ACK, ICMP, IGMP, PSH, RST, SYN, TCP, UDP, Packets
from dea_ids.traffic.simulator.conversations import ARP, CLIENT, SERVER, Hosts, Script, Step, converse, data

MQTT_PORT = 1883
SEGMENT = Step(SERVER, ACK, 1514)
WEB = Script(TCP, 443, (*data(CLIENT, 150, 600), SEGMENT, *data(SERVER, 200, 1400)), (1, 5), handshake=True)
PLAIN_WEB = Script(TCP, 80, (*data(CLIENT, 180, 420), *data(SERVER, 250, 1200)), (1, 2), handshake=True)
DOWNLOAD = Script(TCP, 443, (SEGMENT, SEGMENT, Step(CLIENT, ACK, 66)), (40, 300), handshake=True)
CLOUD_LINK = Script(TCP, 443, data(CLIENT, 110, 320), lasting=True)
VIDEO = Script(UDP, 10001, (Step(CLIENT, 0, 700, 1300),), (10, 60), lasting=True)
TELEMETRY = Script(TCP, MQTT_PORT, (Step(CLIENT, PSH | ACK, 85, 140), *data(SERVER, 70)), lasting=True)
RECONNECT = Script(TCP, MQTT_PORT, (*data(CLIENT, 90, 130), *data(SERVER, 70)), handshake=True)
POLLING = Script(TCP, 502, (Step(CLIENT, PSH | ACK, 78), *data(SERVER, 77, 110)), (1, 3), lasting=True)
REFUSED = Script(TCP, 8080, (Step(CLIENT, SYN, 74), Step(SERVER, RST | ACK, 60)))
LOOKUP = Script(UDP, 53, (Step(CLIENT, 0, 70, 95), Step(SERVER, 0, 90, 260)))
CLOCK = Script(UDP, 123, (Step(CLIENT, 0, 90), Step(SERVER, 0, 90)))
LEASE = Script(UDP, 67, (Step(CLIENT, 0, 342), Step(SERVER, 0, 342)), client_port=68)
NEIGHBOUR = Script(ARP, 0, (Step(CLIENT, 0, 60), Step(SERVER, 0, 42)))
PING = Script(ICMP, 0, (Step(CLIENT, 0, 98), Step(SERVER, 0, 98)), (1, 3))
MEMBERSHIP = Script(IGMP, 0, (Step(CLIENT, 0, 60),))

BURST_SECONDS = 20


@dataclass(frozen=True)
class Habit:
    script: Script
    per_minute: float
    """Exchanges of one device."""
    remote: bool = False


@dataclass(frozen=True)
class Network:
    gateway: str
    device_count: int
    device_ttls: tuple[int, ...]
    remote_ttls: tuple[int, ...]
    latency: float
    habits: tuple[Habit, ...]
    epoch: float
    """When its captures begin, in Unix time."""

    @property
    def hub(self) -> Hosts:
        """The gateway, which is also the broker."""
        return _hosts(self.gateway, 0, 1, (64,))

    @property
    def devices(self) -> Hosts:
        return _hosts(self.gateway, 10, self.device_count, self.device_ttls)

    @property
    def remotes(self) -> Hosts:
        return _hosts("203.0.113.1", 0, 24, self.remote_ttls)

    def intruders(self, count: int) -> Hosts:
        return _hosts(self.gateway, 220, count, (64,))


def _hosts(base: str, offset: int, count: int, ttls: tuple[int, ...]) -> Hosts:
    return Hosts(int(IPv4Address(base)) + offset + np.arange(count), np.resize(ttls, count))


HOUSEKEEPING = (
    Habit(NEIGHBOUR, 1.0),
    Habit(CLOCK, 0.1, remote=True),
    Habit(LEASE, 0.01),
    Habit(PING, 0.03),
    Habit(MEMBERSHIP, 0.05),
    Habit(REFUSED, 0.05),
)
SMART_HOME = Network(
    gateway="192.168.1.1",
    device_count=40,
    device_ttls=(64, 64, 255, 128),
    remote_ttls=(52, 113, 232, 244),
    latency=0.012,
    epoch=1.665e9,
    habits=(
        *HOUSEKEEPING,
        Habit(WEB, 1.5, remote=True),
        Habit(PLAIN_WEB, 0.15, remote=True),
        Habit(CLOUD_LINK, 6, remote=True),
        Habit(DOWNLOAD, 0.04, remote=True),
        Habit(VIDEO, 0.3, remote=True),
        Habit(LOOKUP, 1.2),
    ),
)
CLINIC = Network(
    gateway="10.20.0.1",
    device_count=25,
    device_ttls=(64, 64, 64, 255),
    remote_ttls=(49, 57, 116),
    latency=0.003,
    epoch=1.695e9,
    habits=(
        *HOUSEKEEPING,
        Habit(TELEMETRY, 12),
        Habit(RECONNECT, 0.1),
        Habit(WEB, 0.2, remote=True),
        Habit(CLOUD_LINK, 1.5, remote=True),
        Habit(DOWNLOAD, 0.008, remote=True),
        Habit(VIDEO, 0.1, remote=True),
        Habit(LOOKUP, 0.5),
    ),
)
PLANT = Network(
    gateway="172.16.5.1",
    device_count=12,
    device_ttls=(64, 128),
    remote_ttls=(55,),
    latency=0.001,
    epoch=1.702e9,
    habits=(*HOUSEKEEPING, Habit(POLLING, 20), Habit(TELEMETRY, 4), Habit(PLAIN_WEB, 0.2)),
)


def benign_traffic(random: np.random.Generator, network: Network, start: float, seconds: float) -> Packets:
    """Each habit's rate wanders, so the traffic comes in bursts."""
    edges = np.append(np.arange(0, seconds, BURST_SECONDS), seconds)
    parts = []
    for habit in network.habits:
        widths = np.diff(edges)
        expected = habit.per_minute / 60 * network.device_count * widths
        counts = random.poisson(expected * random.gamma(3, 1 / 3, len(widths)))
        starts = start + random.uniform(np.repeat(edges[:-1], counts), np.repeat(edges[1:], counts))
        servers, gap = (network.remotes, 3) if habit.remote else (network.hub, 1)
        parts.append(converse(random, habit.script, starts, network.devices, servers, gap * network.latency))
    return Packets.concatenate(parts).in_time_order()
