"""The demo: simulated captures, written as the official data sets are."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv

from dea_ids.config.demo import Demo
from dea_ids.data.files import SYNTHETIC_MARKER
from dea_ids.seeds import random_stream
from dea_ids.traffic.simulator.attacks import ATTACKS, Attack, capture
from dea_ids.traffic.simulator.networks import CLINIC, PLANT, SMART_HOME, Network
from dea_ids.traffic.windows import Columns, capture_windows

FLOOD_WINDOW, QUIET_WINDOW = 100, 10
TEST_SHARE = 0.4
"""The length of a test capture, as a share of its training capture."""
SOURCE_PARTS = 3
HOUR, DAY = 3600, 86_400

# Each class: its attack and its rows. A name with DDoS in it has several intruders.
SOURCE_CLASSES = {
    "BenignTraffic": (None, 3000),
    "DDoS-SYN_Flood": ("syn_flood", 700),
    "DDoS-UDP_Flood": ("udp_flood", 700),
    "DDoS-ICMP_Flood": ("icmp_flood", 700),
    "DoS-TCP_Flood": ("tcp_flood", 500),
    "DoS-UDP_Flood": ("udp_flood", 500),
    "Mirai-udpplain": ("large_udp_flood", 500),
    "Recon-PortScan": ("port_scan", 200),
    "Recon-OSScan": ("os_scan", 200),
    "Recon-PingSweep": ("ping_sweep", 60),
    "MITM-ArpSpoofing": ("arp_spoofing", 300),
    "SqlInjection": ("web_injection", 60),
}
TARGET_CLASSES = {
    "Benign": (None, 12_000),
    "ARP_Spoofing": ("arp_spoofing", 2000),
    "MQTT-Malformed_Data": ("malformed_mqtt", 1200),
    "Recon-Port_Scan": ("port_scan", 1000),
    "Recon-OS_Scan": ("os_scan", 600),
    "Recon-Ping_Sweep": ("ping_sweep", 300),
    "Recon-VulScan": ("vulnerability_scan", 400),
    "MQTT-DDoS-Connect_Flood": ("connect_flood", 500),
    "MQTT-DDoS-Publish_Flood": ("publish_flood", 300),
    "MQTT-DoS-Connect_Flood": ("connect_flood", 300),
    "MQTT-DoS-Publish_Flood": ("publish_flood", 300),
    **{
        f"TCP_IP-{kind}-{protocol}": (f"{protocol.lower()}_flood", 400)
        for kind in ("DDoS", "DoS")
        for protocol in ("ICMP", "SYN", "TCP", "UDP")
    },
}
# CICAPT-IIoT2024's tactics. Its rows are single packets, and few of them are attacks.
SECOND_TARGET_CLASSES = {
    "0": (None, 12_000),
    "discovery": ("port_scan", 200),
    "credential access": ("web_injection", 100),
    "lateral movement": ("arp_spoofing", 100),
}


def write_source(folder: Path, demo: Demo) -> None:
    """CICIoT2023's original release: shuffled parts, with each indicator put to a majority vote."""
    tables = []
    for label, columns in _simulate(SMART_HOME, SOURCE_CLASSES, demo, "source").items():
        names = list(columns)
        flags = [name for name in names if name.endswith("_flag_number")]
        for name in flags + names[names.index("HTTP") : names.index("LLC") + 1]:
            columns[name] = (columns[name] > 0.5).astype(float)
        table = pa.table(columns).drop_columns("IGMP")
        tables.append(table.append_column("label", pa.repeat(label, len(table))))
    rows = pa.concat_tables(tables)
    order = random_stream(demo.seed, "shuffle").permutation(len(rows))
    for number, part in enumerate(np.array_split(order, SOURCE_PARTS)):
        _write(rows.take(part), folder / f"part-{number:05}.csv")


def write_target(folder: Path, split: str, demo: Demo) -> None:
    """One side of CICIoMT2024: a file a class, in capture order."""
    for label, columns in _simulate(CLINIC, TARGET_CLASSES, demo, split).items():
        table = pa.table(columns).drop_columns(["flow_duration", "urg_count"])
        _write(table, folder / f"{label}_{split}.pcap.csv")


def write_second_target(folder: Path, demo: Demo) -> None:
    """The columns of CICAPT-IIoT2024 that the workflow reads."""
    tables = []
    for tactic, columns in _simulate(PLANT, SECOND_TARGET_CLASSES, demo, "second", window=1).items():
        table = pa.table(columns)
        for name, value in (("label", int(tactic != "0")), ("subLabel", tactic), ("subLabelCat", tactic)):
            table = table.append_column(name, pa.repeat(value, len(table)))
        tables.append(table)
    first_phase = len(tables[0]) // 2
    rows = pa.concat_tables(tables)
    _write(rows[:first_phase], folder / "phase1_NetworkData.csv")
    _write(rows[first_phase:], folder / "phase2_NetworkData.csv")


def _simulate(
    network: Network, classes: dict, demo: Demo, purpose: str, window: int | None = None
) -> dict[str, Columns]:
    is_test = purpose == "test"
    simulated = {}
    for number, (label, (attack_name, rows)) in enumerate(classes.items()):
        attack: Attack | None = ATTACKS.get(attack_name)
        if attack and "DDoS" in label:
            attack = attack.distributed()
        size = window or (FLOOD_WINDOW if attack and attack_name.endswith("flood") else QUIET_WINDOW)
        count = size * max(2, round(rows * demo.scale * (TEST_SHARE if is_test else 1)))
        start = network.epoch + number * DAY + is_test * 12 * HOUR
        packets = capture(random_stream(demo.seed, purpose, label), network, attack, start, count)
        simulated[label] = capture_windows(packets, size, "original")
    return simulated


def _write(table: pa.Table, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    pyarrow.csv.write_csv(table, path, pyarrow.csv.WriteOptions(quoting_style="none", quoting_header="none"))
    (path.parent / SYNTHETIC_MARKER).write_text("These rows are simulated. They are not real traffic.\n")
