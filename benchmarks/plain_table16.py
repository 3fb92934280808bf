"""The baseline of table16.py: the paper's algorithm as a plain pandas script.

usage: plain_table16.py SOURCE TARGET
"""

import sys
from pathlib import Path

import pandas as pd
from scipy.stats import ks_2samp
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from xgboost import XGBClassifier


def read(path: Path) -> pd.DataFrame:
    rows = pd.read_csv(path)
    if "label" not in rows:
        rows["label"] = path.name.rsplit("_", 1)[0].rstrip("0123456789")
    return rows


def pool(folder: str, pattern: str) -> pd.DataFrame:
    rows = pd.concat(map(read, sorted(Path(folder).rglob(pattern))), ignore_index=True)
    return rows.sample(min(len(rows), 100_000), random_state=42).fillna(0)


def benign(rows: pd.DataFrame) -> pd.Series:
    return rows["label"].str.startswith("Benign")


def main(source_folder: str, target_folder: str) -> None:
    source = pool(source_folder, "*.csv")
    train, test = pool(target_folder, "*_train.pcap.csv"), pool(target_folder, "*_test.pcap.csv")
    common = [name for name in source if name in train and name != "label"]
    of_source, of_target = source[benign(source)], train[benign(train)]
    stable = [name for name in common if ks_2samp(of_source[name], of_target[name]).statistic < 0.1]
    for rows in (source, pd.concat([source, train.sample(1000, random_state=42)])):
        for features in (common, stable):
            attack = ~benign(rows)
            model = XGBClassifier(
                n_estimators=200,
                max_depth=6,
                learning_rate=0.1,
                subsample=0.8,
                colsample_bytree=0.8,
                scale_pos_weight=(~attack).sum() / attack.sum(),
                random_state=42,
            )
            alerts = (
                make_pipeline(StandardScaler(), model).fit(rows[features], attack).predict(test[features])
            )
            print(test.assign(alert=alerts).groupby("label")["alert"].mean())


if __name__ == "__main__":
    main(*sys.argv[1:])
