"""`dea-ids score` on CSV, against pandas, a scaler, the paper's 200-tree model and `to_csv`.

`dea_ids.score` is timed too, in a new interpreter, and then neither side writes a file.
With --slices it uses the CICIoMT2024 slice, repeated; else the demo's target.
"""

import pickle
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from harness import arguments, compare, time_command
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from xgboost import XGBClassifier

from dea_ids.config.demo import Demo
from dea_ids.config.paper import XGBoost
from dea_ids.data import demo

HERE = Path(__file__).parent
sys.path.append(str(HERE.parent / "tests"))
from detector_support import fit_detector  # noqa: E402

LARGE_ROWS, SMALL_ROWS, TRAINING_ROWS = 1_000_000, 1000, 20_000
API_CALL = "import sys, dea_ids; dea_ids.score(*sys.argv[1:])"


def fit_plain_model(target: Path, file: Path) -> None:
    paths = sorted(target.rglob("*_train.pcap.csv"))
    rows = pd.concat({path.name: pd.read_csv(path) for path in paths})
    rows = rows.sample(min(len(rows), TRAINING_ROWS), random_state=0).drop(
        columns=["Number", "Weight", "IAT"]
    )
    attack = ~rows.index.get_level_values(0).str.startswith("Benign")
    model = make_pipeline(StandardScaler(), XGBClassifier(**XGBoost().plain())).fit(rows, attack)
    file.write_bytes(pickle.dumps(model))


def repeat(original: Path, rows: int, copy: Path) -> Path:
    header, *lines = original.read_text().splitlines(keepends=True)
    with copy.open("w") as stream:
        stream.write(header)
        for start in range(0, rows, len(lines)):
            stream.writelines(lines[: rows - start])
    return copy


def main(slices: Path | None, work: Path) -> None:
    target = slices / "ciciomt2024" if slices else work / "target"
    for side in () if slices else ("train", "test"):
        demo.write_target(target / side, side, Demo())
    fit_detector(target, work)
    fit_plain_model(target, work / "plain.pickle")
    benign, flood = (
        next(target.rglob(f"{name}_test.pcap.csv")) for name in ("Benign", "MQTT-DDoS-Connect_Flood")
    )
    for job, original, rows in (
        ("flood rows, each a window and an alert", flood, LARGE_ROWS),
        ("benign rows, merged by ten", benign, LARGE_ROWS),
        ("benign rows", benign, SMALL_ROWS),
    ):
        table, output = repeat(original, rows, work / "input.csv"), work / "scores.csv"
        ours = time_command(
            [sys.executable, "-m", "dea_ids", "score", work / "detector", table, "-o", output]
        )
        plain = time_command([sys.executable, HERE / "plain_score.py", work / "plain.pickle", table, output])
        compare(f"score {rows:,} {job}", ours, "pandas and XGBoost", plain)
        ours = time_command([sys.executable, "-c", API_CALL, work / "detector", table])
        plain = time_command([sys.executable, HERE / "plain_score.py", work / "plain.pickle", table])
        compare(f"`dea_ids.score` to a DataFrame, {rows:,} {job}", ours, "pandas and XGBoost", plain)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(arguments(__doc__).slices, Path(folder))
