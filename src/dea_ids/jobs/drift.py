"""The drift table and the stable features."""

from pathlib import Path

import pandas as pd

from dea_ids.data.pools import features_of, is_attack, read_note, read_pool
from dea_ids.errors import InputError
from dea_ids.features.drift import drift_table, ks_pvalues, stable_features
from dea_ids.spreadsheet import write_csv


def measure(source: Path, target: Path, threshold: float, table: Path, stable: Path) -> None:
    of_source, of_target = _benign(source, "source"), _benign(target, "target")
    drift = drift_table(of_source, of_target)
    names = stable_features(drift, threshold)
    drift.insert(2, "ks_pvalue", ks_pvalues(drift["ks"].to_numpy(), len(of_source), len(of_target)))
    write_csv(drift.assign(stable=drift["feature"].isin(names)), table)
    stable.write_text("".join(f"{name}\n" for name in names), encoding="utf-8")
    print(f"{len(names)} of {len(drift)} features are stable (KS < {threshold:g}).")


def _benign(path: Path, role: str) -> pd.DataFrame:
    pool = read_pool(path)
    benign = features_of(pool[~is_attack(pool)])
    if benign.empty:
        note = read_note(path)
        remedy = "Add the benign files" + (", or raise pool_rows" if len(pool) < note["rows"] else "")
        raise InputError(
            f"{note['location']}: the {role}'s training pool has no benign rows, "
            f"and drift is measured on benign traffic. {remedy}."
        )
    return benign
