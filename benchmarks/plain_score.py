"""The baseline of score.py: pandas, a scaler, the paper's 200 trees and `to_csv`.

usage: plain_score.py MODEL INPUT [OUTPUT]
"""

import pickle
import sys
from pathlib import Path

import pandas as pd


def main(model_file: str, table: str, output: str | None = None) -> None:
    model = pickle.loads(Path(model_file).read_bytes())
    rows = pd.read_csv(table)
    scores = model.predict_proba(rows[model.feature_names_in_].fillna(0))[:, 1]
    results = pd.DataFrame({"score": scores, "alert": (scores > 0.5).astype(int)})
    if output:
        results.to_csv(output)


if __name__ == "__main__":
    main(*sys.argv[1:])
