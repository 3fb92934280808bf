"""Time and memory of whole targets, and of inputs in other shapes. It takes about 40 minutes."""

import gzip
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pyarrow.csv
import pyarrow.parquet as pq
from harness import arguments, compare, time_command

FULL_SOURCE_PARTS = 196
"""Of 238,687 rows each: 46.8 million, as in the whole of CICIoT2023."""
SMALL_FILES, SMALL_FILE_ROWS, SHAPE_PARTS = 2000, 100, 4
COMMAND = [sys.executable, "-m", "dea_ids"]
PLAIN_POOL = """
import pandas as pd, pathlib, sys
read = lambda path: pd.read_parquet(path) if path.suffix == ".parquet" else pd.read_csv(path)
rows = pd.concat(map(read, sorted(pathlib.Path(sys.argv[1]).iterdir())))
rows.sample(100_000, random_state=0).to_parquet(sys.argv[2])
"""


def run(job: str, *options: str | Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        cost = time_command([*COMMAND, "run", "--workdir", folder, *options])
    print(f"| {job} | {cost.seconds:.3g} s | {cost.peak_mb:,.0f} MB |", flush=True)


def shapes(parts: list[Path], work: Path) -> Iterator[Path]:
    folders = [work / name for name in ("one CSV file", "gzip", "Parquet", f"{SMALL_FILES:,} small files")]
    for folder in folders:
        folder.mkdir()
    with (folders[0] / "all.csv").open("wb") as joined:
        for part in parts:
            content = part.read_bytes()
            joined.write(content[content.index(b"\n") + 1 :] if joined.tell() else content)
            (folders[1] / f"{part.name}.gz").write_bytes(gzip.compress(content, 1))
            pq.write_table(pyarrow.csv.read_csv(part), folders[2] / f"{part.stem}.parquet")
    header, *lines = parts[0].read_bytes().splitlines(keepends=True)
    for number in range(SMALL_FILES):
        rows = lines[number * SMALL_FILE_ROWS :][:SMALL_FILE_ROWS]
        (folders[3] / f"part-{number}.csv").write_bytes(header + b"".join(rows))
    yield from folders


def main(large: Path, work: Path) -> None:
    parts, target = sorted((large / "source").absolute().glob("*.csv")), large / "target"
    for folder in shapes(parts[:SHAPE_PARTS], work):
        data = ["--source", folder, "--target", target, "--workdir", work / f"run {folder.name}"]
        ours = time_command([*COMMAND, "run", *data, "results/pools/source.parquet"])
        plain = time_command([sys.executable, "-c", PLAIN_POOL, folder, work / "plain.parquet"])
        compare(f"the source pool, from {folder.name}", ours, "pandas", plain)
    (full := work / "full").mkdir()
    for number in range(FULL_SOURCE_PARTS):
        (full / f"part-{number:05}.csv").symlink_to(parts[number % len(parts)])
    run("`all`, demo")
    data = ["--source", full, "--target", target]
    run("`table16.csv`, 46.8 million source rows", *data, "results/tables/table16.csv")
    run("`all --cores 8`, 46.8 million source rows", *data, "--cores", "8")
    run("`detector`, the official-size target", "--target", target, "detector")
    for study in ("woa", "acafs"):
        run(f"`{study}`, the official-size target", "--dataset", target, study)


if __name__ == "__main__":
    if (large := arguments(__doc__).large) is None:
        sys.exit("This benchmark needs --large.")
    with tempfile.TemporaryDirectory() as folder:
        main(large, Path(folder))
