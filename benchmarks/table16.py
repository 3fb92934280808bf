"""From raw files to Table 16, cold, and `inspect`, each beside a plain pandas script."""

import sys
import tempfile
from pathlib import Path

from harness import arguments, compare, time_command

PLAIN_COUNT = (
    "import pandas as pd, pathlib, sys\n"
    "for path in pathlib.Path(sys.argv[1]).rglob('*.csv'): print(pd.read_csv(path)['label'].value_counts())"
)


def measure(size: str, source: Path, target: Path) -> None:
    # Both sides then find the files in the page cache.
    for path in [*source.rglob("*.csv"), *target.rglob("*.csv")]:
        path.read_bytes()
    command = [sys.executable, "-m", "dea_ids"]
    with tempfile.TemporaryDirectory() as folder:
        data = ["--source", source, "--target", target, "--workdir", folder]
        ours = time_command([*command, "run", *data, "results/tables/table16.csv"])
    plain = time_command([sys.executable, Path(__file__).with_name("plain_table16.py"), source, target])
    compare(f"`table16.csv`, {size}", ours, "plain pandas and XGBoost script", plain)
    ours = time_command([*command, "inspect", source])
    compare(
        f"`inspect` of the source, {size}",
        ours,
        "pandas",
        time_command([sys.executable, "-c", PLAIN_COUNT, source]),
    )


if __name__ == "__main__":
    folders = arguments(__doc__)
    if folders.large:
        measure("official size", folders.large / "source", folders.large / "target")
    if folders.slices:
        measure("real slices", folders.slices / "ciciot2023", folders.slices / "ciciomt2024")
