"""Table 3 as a plain loop of scaler, fit and predict, with XGBoost on every core.

Arguments: a `results` folder with the pools and the stable features, a file to write, and the seeds.
"""

import sys
from pathlib import Path

import pandas as pd
from sklearn.metrics import f1_score
from sklearn.preprocessing import StandardScaler
from xgboost import XGBClassifier

results, output, seeds = Path(sys.argv[1]), sys.argv[2], list(map(int, sys.argv[3:]))
source, target, test = (
    pd.read_parquet(results / f"pools/{name}.parquet") for name in ("source", "target_train", "target_test")
)
features = {
    "fewshot": source.columns.drop(["label", "family", "file", "row"]),
    "fewshot_stable": (results / "drift/stable_features.txt").read_text().splitlines(),
}
truth, runs = (test["family"] != "Benign").to_numpy(), []
for shots in (10, 50, 100, 250, 500, 1000, 2000):
    for seed in seeds:
        rows = pd.concat([source, target.sample(shots, random_state=seed)])
        attack = (rows["family"] != "Benign").to_numpy()
        for setup, columns in features.items():
            scaler = StandardScaler()
            model = XGBClassifier(
                n_estimators=200,
                max_depth=6,
                learning_rate=0.1,
                subsample=0.8,
                colsample_bytree=0.8,
                scale_pos_weight=(~attack).sum() / attack.sum(),
                random_state=42,
            ).fit(scaler.fit_transform(rows[columns]), attack)
            alert = model.predict(scaler.transform(test[columns]))
            runs.append((setup, shots, seed, f1_score(truth, alert), alert[~truth].mean()))
pd.DataFrame(runs, columns=["setup", "shots", "seed", "f1", "fpr"]).to_csv(output, index=False)
