"""The simulated attacks, as packet headers and sizes."""

from dataclasses import dataclass, replace

import numpy as np

from dea_ids.traffic.packets import ACK, ICMP, PSH, RST, SYN, TCP, UDP, Packets
from dea_ids.traffic.simulator.conversations import ARP, CLIENT, SERVER, Hosts, Script, Step, converse, data
from dea_ids.traffic.simulator.networks import MQTT_PORT, Network, benign_traffic


@dataclass(frozen=True)
class Attack:
    scripts: tuple[Script, ...]
    per_second: float
    """Exchanges of each script."""
    intruders: int = 1
    sweeps: bool = False
    """Whether it goes to all devices, not to the hub alone."""

    def distributed(self) -> Attack:
        return replace(self, intruders=6, per_second=self.per_second * 4)


def _flood(protocol: int, port: int, step: Step, lasting: bool = False) -> Attack:
    return Attack((Script(protocol, port, (step,), lasting=lasting),), 4000)


CLOSED_PORT = Script(TCP, (1, 10_000), (Step(CLIENT, SYN, 60), Step(SERVER, RST | ACK, 60)))
OPEN_PORT = Script(TCP, (21, 25), (Step(CLIENT, SYN, 60), Step(SERVER, SYN | ACK, 60), Step(CLIENT, RST, 60)))
ECHO = Script(ICMP, 0, (Step(CLIENT, 0, 60, 162), Step(SERVER, 0, 60, 162)))
WHO_HAS = Script(ARP, 0, (Step(CLIENT, 0, 60),), (1, 3))
WEB_PROBE = Script(TCP, 80, (*data(CLIENT, 150, 700), *data(SERVER, 200, 600)), handshake=True)
RELAYED = Script(
    TCP, MQTT_PORT, (*[Step(CLIENT, PSH | ACK, 85, 140)] * 2, Step(SERVER, ACK, 66)), lasting=True
)
BAD_MESSAGE = Script(TCP, MQTT_PORT, (*data(CLIENT, 68, 900), Step(SERVER, RST | ACK, 66)), handshake=True)
CONNECT = Script(TCP, MQTT_PORT, (*data(CLIENT, 80, 100), Step(SERVER, PSH | ACK, 70)), handshake=True)
PUBLISH = Script(TCP, MQTT_PORT, data(CLIENT, 300, 1200), (2, 6), lasting=True)

ATTACKS = {
    "syn_flood": _flood(TCP, 80, Step(CLIENT, SYN, 60)),
    "tcp_flood": _flood(TCP, 80, Step(CLIENT, 0, 60)),
    "udp_flood": _flood(UDP, 5000, Step(CLIENT, 0, 60), lasting=True),
    "large_udp_flood": _flood(UDP, 7000, Step(CLIENT, 0, 554), lasting=True),
    "icmp_flood": _flood(ICMP, 0, Step(CLIENT, 0, 60)),
    "connect_flood": Attack((CONNECT,), 200),
    "publish_flood": Attack((PUBLISH,), 200),
    "malformed_mqtt": Attack((BAD_MESSAGE,), 2),
    "arp_spoofing": Attack((Script(ARP, 0, (Step(CLIENT, 0, 42, 60),), (1, 2)), RELAYED), 3, sweeps=True),
    "port_scan": Attack((CLOSED_PORT, CLOSED_PORT, CLOSED_PORT, OPEN_PORT), 25, sweeps=True),
    "os_scan": Attack((CLOSED_PORT, OPEN_PORT, ECHO), 8, sweeps=True),
    "ping_sweep": Attack((WHO_HAS, ECHO), 6, sweeps=True),
    "vulnerability_scan": Attack((WEB_PROBE, CLOSED_PORT), 3, sweeps=True),
    "web_injection": Attack((WEB_PROBE,), 4),
}


def attack_traffic(
    random: np.random.Generator, network: Network, attack: Attack, start: float, seconds: float
) -> Packets:
    """The attack's own packets, without the network's."""
    intruders = network.intruders(attack.intruders)
    victims: Hosts = network.devices if attack.sweeps else network.hub
    parts = []
    for script in attack.scripts:
        starts = start + random.uniform(0, seconds, random.poisson(attack.per_second * seconds))
        parts.append(converse(random, script, starts, intruders, victims, network.latency))
    return Packets.concatenate(parts).in_time_order()


def capture(
    random: np.random.Generator, network: Network, attack: Attack | None, start: float, count: int
) -> Packets:
    """`count` packets of the network, under attack or not. As in real captures, its own traffic goes on."""
    parts: list[Packets] = []
    seconds = 2.0 if attack else 60.0
    while (held := sum(map(len, parts))) < count:
        parts.append(benign_traffic(random, network, start, seconds))
        if attack:
            parts.append(attack_traffic(random, network, attack, start, seconds))
        start += seconds
        seconds *= 2 if held < count / 4 else 1
    return Packets.concatenate(parts).in_time_order()[:count]
