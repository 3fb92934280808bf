"""`dea-ids extract` against a dpkt loop that only parses each frame. Both times include start-up."""

import sys
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
from harness import Cost, arguments, compare, time_command

from dea_ids.traffic.packets import Packets
from dea_ids.traffic.pcap_writer import write_pcap
from dea_ids.traffic.simulator.attacks import ATTACKS, attack_traffic, capture
from dea_ids.traffic.simulator.networks import CLINIC

PACKETS, BATCH = 2_000_000, 250_000
DPKT_LOOP = """
import sys, dpkt
for _, frame in dpkt.pcap.Reader(open(sys.argv[1], "rb")):
    dpkt.ethernet.Ethernet(frame)
"""
API_CALL = "import sys, dea_ids; dea_ids.extract(*sys.argv[1:])"
Traffic = Callable[[np.random.Generator, int], Packets]


def devices(random: np.random.Generator, number: int) -> Packets:
    return capture(random, CLINIC, None, CLINIC.epoch + number * 10_000, BATCH)


def one_flow(random: np.random.Generator, number: int) -> Packets:
    return attack_traffic(random, CLINIC, ATTACKS["udp_flood"], CLINIC.epoch + number * 70, 70)[:BATCH]


def short_flows(random: np.random.Generator, number: int) -> Packets:
    flood = attack_traffic(random, CLINIC, ATTACKS["syn_flood"], CLINIC.epoch + number * 70, 70)[:BATCH]
    return replace(flood, source=random.integers(1 << 24, 1 << 31, BATCH))


def write(traffic: Traffic, packets: int, path: Path) -> Path:
    random = np.random.default_rng(0)
    with path.open("wb") as stream:
        for number in range(packets // BATCH):
            write_pcap(traffic(random, number), stream, random, header=not number)
    return path


def extract(path: Path, *options: str) -> Cost:
    return time_command([sys.executable, "-m", "dea_ids", "extract", path, "-o", f"{path}.csv", *options])


def main() -> None:
    arguments(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        path = write(devices, PACKETS, Path(folder, "capture.pcap"))
        baseline = time_command([sys.executable, "-c", DPKT_LOOP, path])
        for options in ((), ("--columns", "revised"), ("--by-host",)):
            job = " ".join(["extract", *options]) + f", {PACKETS:,} simulated packets to CSV"
            compare(job, extract(path, *options), "dpkt, parsing only", baseline)
        called = time_command([sys.executable, "-c", API_CALL, path, f"{path}.csv"])
        compare(f"`dea_ids.extract`, {PACKETS:,} packets to CSV", called, "dpkt, parsing only", baseline)
        for name, traffic in (("one long flow", one_flow), ("a flow for each packet", short_flows)):
            costs = {
                size: extract(write(traffic, size, path)) for size in (PACKETS // 4, PACKETS // 2, PACKETS)
            }
            shown = (
                f"{size:,} in {cost.seconds:.2f} s (CPU {cost.cpu_seconds:.2f} s, {cost.peak_mb:.0f} MB)"
                for size, cost in costs.items()
            )
            print(f"extract, {name}: {'; '.join(shown)}", flush=True)


if __name__ == "__main__":
    main()
