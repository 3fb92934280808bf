"""The alert rate on one simulated benign capture: by quarter, and cut into files that are scored apart.

It measures no time, and needs no data.
"""

import harness
import numpy as np
import pyarrow as pa

from dea_ids.config.detector import Detector as Settings
from dea_ids.data.demo import TARGET_CLASSES
from dea_ids.data.descriptions import layout
from dea_ids.data.window_sizes import ORIGINAL, WindowPlan, packets_in
from dea_ids.detector.features import columns_to_leave_out, encode
from dea_ids.detector.training import train
from dea_ids.seeds import random_stream
from dea_ids.traffic.packets import Packets
from dea_ids.traffic.simulator.attacks import ATTACKS, capture
from dea_ids.traffic.simulator.networks import CLINIC
from dea_ids.traffic.windows import capture_windows

BUDGET, PACKETS = 0.01, 400_000


def simulate(name: str, attack: str | None, count: int) -> Packets:
    return capture(random_stream(0, name), CLINIC, ATTACKS.get(attack or ""), CLINIC.epoch, count)


def windows(packets: Packets, size: int, label: str = "Benign") -> pa.Table:
    columns = capture_windows(packets, size, "original")
    labels = [label] * len(columns["Number"])
    table = pa.table(columns | {"label": labels, "family": [label.partition("-")[0]] * len(labels)})
    return table.filter(packets_in(columns["Number"], ORIGINAL, size) == size)


def main() -> None:
    harness.arguments(__doc__)
    settings, long = Settings(), simulate("long", None, PACKETS)
    captures = {
        label: simulate(label, attack, 10_000 if attack else PACKETS // 2)
        for label, (attack, _) in TARGET_CLASSES.items()
        if "DDoS" not in label
    }
    for size in (10, 100):
        plan, known = WindowPlan(ORIGINAL, size), layout(ORIGINAL).columns
        columns = [column for column in known if column.name not in columns_to_leave_out(known, plan, {})]
        rows = pa.concat_tables(windows(packets, size, label) for label, packets in captures.items())
        trained = train(rows, columns, settings, plan, BUDGET, 0)
        threshold = trained.calibrated(BUDGET, settings, plan).alert.value
        for length in (PACKETS, 20_000, 5000, 1000):
            cut = pa.concat_tables(windows(long[at : at + length], size) for at in range(0, PACKETS, length))
            alerts = trained.model.scores(encode(trained.features, cut)) > threshold
            quarters = ", ".join(f"{part.mean():.4f}" for part in np.array_split(alerts, 4))
            print(
                f"windows of {size}, files of {length:,} packets: {alerts.mean():.4f} (quarters: {quarters})"
            )


if __name__ == "__main__":
    main()
