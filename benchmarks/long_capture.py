"""False incidents a day, and the delay to detection, on a simulated day of 25 devices with quiet attacks.

It measures no speed. The traffic is synthetic: the figures compare settings, and predict no real network.
"""

import sys
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from harness import arguments

import dea_ids
from dea_ids.seeds import random_stream
from dea_ids.traffic.packets import Packets
from dea_ids.traffic.pcap_writer import write_pcap
from dea_ids.traffic.simulator.attacks import ATTACKS, attack_traffic
from dea_ids.traffic.simulator.networks import CLINIC, benign_traffic

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from detector_support import fit_detector

HOUR, EPISODE, AFTERMATH = 3600, 600, 120
TRAINING_HOURS, WATCHED_HOURS = 8, 24
HEADER_BYTES = 54
BUDGETS = (0.01, 0.001, 0.0001)
QUIET = {
    "port scan": replace(ATTACKS["port_scan"], per_second=0.05),
    "ARP spoofing": replace(ATTACKS["arp_spoofing"], per_second=0.2),
    "malformed MQTT": replace(ATTACKS["malformed_mqtt"], per_second=0.1),
}
WATCH_BEGINS = CLINIC.epoch + 48 * HOUR
EPISODES = {WATCH_BEGINS + (1 + 2 * number) * HOUR: list(QUIET)[number % len(QUIET)] for number in range(12)}


def hour_of_traffic(start: float) -> Packets:
    random = random_stream(0, "long capture", int(start))
    parts = [benign_traffic(random, CLINIC, start, HOUR)]
    if start in EPISODES:
        parts.append(attack_traffic(random, CLINIC, QUIET[EPISODES[start]], start, EPISODE))
    packets = Packets.concatenate(parts).in_time_order()
    return packets[packets.time < start + HOUR]


def record(folder: Path, begins: float, hours: int) -> Path:
    """A file an hour in `folder`, and the same packets as one file beside it."""
    folder.mkdir()
    with folder.with_suffix(".pcap").open("wb") as whole:
        for hour in range(hours):
            path = folder / f"hour{hour}.pcap"
            with path.open("wb") as stream:
                write_pcap(
                    hour_of_traffic(begins + hour * HOUR), stream, random_stream(0, hour), HEADER_BYTES
                )
            whole.write(path.read_bytes()[24 * bool(hour) :])
    return folder


def under_attack(starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    return np.any([(ends >= begin) & (starts <= begin + EPISODE + AFTERMATH) for begin in EPISODES], axis=0)


def delays(scores: pd.DataFrame, begins: list[float]) -> str:
    """The median time to the first sustained window, and in how many episodes there was one."""
    flagged = scores.loc[scores["sustained"] == 1, "end_time"]
    found = pd.Series([(flagged[flagged.between(begin, begin + EPISODE)] - begin).min() for begin in begins])
    return (
        f"{found.median():.0f} s ({found.count()}/{len(found)})"
        if found.count()
        else f"none (0/{len(found)})"
    )


def benign_rate(scores: pd.DataFrame) -> float:
    return scores.loc[~under_attack(scores["start_time"], scores["end_time"]), "alert"].mean()


def report(name: str, detector: dea_ids.Detector, windows: Path) -> None:
    scores = dea_ids.score(detector, windows)
    spans = np.array(
        [
            [datetime.fromisoformat(event[end]).timestamp() for end in ("start_time", "end_time")]
            for event in dea_ids.incidents(detector, windows)
        ]
    ).reshape(-1, 2)
    benign_days = (WATCHED_HOURS * HOUR - len(EPISODES) * (EPISODE + AFTERMATH)) / (24 * HOUR)
    cells = [
        name,
        f"{detector.fpr_budget:g}",
        f"{benign_rate(scores):.3%}",
        f"{(~under_attack(*spans.T)).sum() / benign_days:.0f}",
        *(delays(scores, [begin for begin in EPISODES if EPISODES[begin] == attack]) for attack in QUIET),
        delays(scores, [begin - HOUR for begin in EPISODES]),
    ]
    print("| " + " | ".join(cells) + " |", flush=True)


def main(work: Path) -> None:
    training = record(work / "benign", CLINIC.epoch, TRAINING_HOURS)
    fresh = record(work / "fresh", CLINIC.epoch + 24 * HOUR, TRAINING_HOURS)
    watched = record(work / "watched", WATCH_BEGINS, WATCHED_HOURS)
    print(f"| windows | budget | benign alerts | false incidents a day | {' | '.join(QUIET)} | no attack |")
    remarks = []
    for name, by_host in (("pooled", False), ("by host", True)):
        fitted = fit_detector(training, work / name, reference={"captures": {"by_host": by_host}})
        windows = work / f"{name}.parquet"
        dea_ids.extract(watched.with_suffix(".pcap"), windows, by_host=by_host)
        for budget in BUDGETS:
            report(
                name,
                fitted if budget == fitted.fpr_budget else dea_ids.recalibrate(fitted, fresh, budget),
                windows,
            )
        whole, rotated = dea_ids.score(fitted, windows), dea_ids.score(fitted, watched)
        early = whole["end_time"] < WATCH_BEGINS + WATCHED_HOURS * HOUR / 2
        periods = dea_ids.monitor(fitted, fresh).periods
        rates = [benign_rate(each) for each in (whole[early], whole[~early], whole, rotated)]
        marked = f"{sum(each.drifted for each in periods)} of {len(periods)}"
        remarks.append(f"| {name} | {' | '.join(f'{rate:.3%}' for rate in rates)} | {marked} |")
    print("| windows | first 12 hours | last 12 hours | one file | 24 rotated files | periods marked |")
    print(*remarks, sep="\n")


if __name__ == "__main__":
    arguments(__doc__)
    with TemporaryDirectory() as folder:
        main(Path(folder))
