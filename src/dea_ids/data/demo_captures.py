"""The demo's two sets of captures, each with a folder a class."""

from dataclasses import replace
from pathlib import Path

from dea_ids.config.demo import Demo
from dea_ids.data.columns import BENIGN
from dea_ids.data.files import SYNTHETIC_MARKER
from dea_ids.seeds import random_stream
from dea_ids.traffic.pcap_writer import write_pcap
from dea_ids.traffic.simulator.attacks import ATTACKS, attack_traffic
from dea_ids.traffic.simulator.networks import CLINIC, SMART_HOME, benign_traffic

SETS = {
    "demo-home": (
        SMART_HOME,
        ("syn_flood", "udp_flood", "icmp_flood", "port_scan", "vulnerability_scan", "web_injection"),
    ),
    "demo-clinic": (
        CLINIC,
        ("tcp_flood", "large_udp_flood", "connect_flood", "publish_flood", "malformed_mqtt", "os_scan"),
    ),
}
BENIGN_SECONDS, EXCHANGES = 600, 400
INTRUDERS = 200
"""A flood from one host would be one flow."""
SNAP_LENGTH = 300


def write_captures(folder: Path, name: str, demo: Demo) -> None:
    """An attack's capture holds that attack alone."""
    network, attacks = SETS[name]
    # A smaller scale would leave too few flows for an episode.
    scale = max(demo.scale, 0.25)
    for label in (BENIGN, *attacks):
        random = random_stream(demo.seed, "captures", name, label)
        if label == BENIGN:
            packets = benign_traffic(random, network, network.epoch, BENIGN_SECONDS * scale)
        else:
            attack = replace(ATTACKS[label], intruders=INTRUDERS)
            seconds = EXCHANGES * scale / attack.per_second
            packets = attack_traffic(random, network, attack, network.epoch, seconds)
        (folder / label).mkdir(parents=True)
        (folder / label / SYNTHETIC_MARKER).write_text("This capture is simulated. It is not real traffic.\n")
        with (folder / label / f"{label}.pcap").open("wb") as stream:
            write_pcap(packets, stream, random, snap_length=SNAP_LENGTH)
