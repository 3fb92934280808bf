"""How often `monitor` speaks up on the benign rows of the CICIoMT2024 slice. It needs --slices.

It measures no speed. The first 10,000 benign training rows lack the download bursts of all later ones.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from harness import arguments

import dea_ids

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from detector_support import fit_detector

EARLY_ROWS, STRETCH_ROWS = 10_000, 2000


def monitor(name: str, cases: list[tuple[pd.DataFrame, pd.DataFrame]], work: Path) -> None:
    """Each case is the rows to fit on, and the rows to watch."""
    found = []
    for fitted, watched in cases:
        fitted.to_csv(work / "Benign.csv", index=False)
        watched.to_csv(work / "watched.csv", index=False)
        found.append(dea_ids.monitor(fit_detector(work / "Benign.csv", work), work / "watched.csv"))
    periods = [period for each in found for period in each.periods]
    rate = sum(each.alerts for each in periods) / sum(each.windows for each in periods)
    print(
        f"| {name} | {sum(each.drifted for each in found)} of {len(found)} | "
        f"{sum(each.drifted for each in periods)} of {len(periods)} | {rate:.1%} |"
    )


def main(slices: Path, work: Path) -> None:
    train, test = (
        pd.read_csv(next((slices / "ciciomt2024").rglob(f"Benign_{side}.pcap.csv")))
        for side in ("train", "test")
    )
    early, later = train[:EARLY_ROWS], train[EARLY_ROWS:]
    stretches = [early[start : start + STRETCH_ROWS] for start in range(0, EARLY_ROWS, STRETCH_ROWS)]
    print("| reference | watched | runs that exit 3 | periods marked | alert rate |")
    monitor("early rows | a held-out fifth", [(early.drop(each.index), each) for each in stretches], work)
    monitor("all training rows | the test rows", [(train, test)], work)
    monitor("early rows | the later training rows", [(early, later)], work)
    monitor("early rows | the test rows", [(early, test)], work)


if __name__ == "__main__":
    if not (folder := arguments(__doc__).slices):
        sys.exit("This measurement needs --slices.")
    with TemporaryDirectory() as scratch:
        main(folder, Path(scratch))
