"""The DEA-IDS paper's tables, as queries over the drift table and the rows of metrics."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
lazy from scipy.stats import mannwhitneyu

from dea_ids.data.columns import BENIGN

Results = Sequence[Mapping[str, Any]]
"""Rows of metrics, each with the labels that its table gives it."""

HEADLINE = "setup accuracy precision recall f1 roc_auc fpr"
COLUMNS = {
    2: "ks_threshold n_features f1 fpr roc_auc",
    4: HEADLINE,
    5: "setup tn fp fn tp fnr",
    6: HEADLINE,
    9: HEADLINE,
    12: "setup fpr",
    13: "setup f1 fpr",
    14: "selector n_features f1 fpr",
    15: "setup fpr fpr_low fpr_high recall n_benign n_attack",
    17: "setup shots calibration_rows f1 fpr fn fp",
    18: "setup balanced_accuracy macro_f1 mcc pr_auc",
    19: "setup fp fpr fpr_low fpr_high",
    20: "selector n_features overlap f1 fpr",
    21: "setup classifier f1 fpr",
    22: "setup f1 fpr fn fp",
    23: "setup f1 fpr fn fp",
    24: "setup target_fpr achieved_fpr recall partial_auc"
    " validation_benign validated_threshold validated_fpr validated_recall",
    25: "calibration calibration_rows n_features overlap f1 fpr",
    26: "contamination n_features overlap f1 fpr",
    27: "row pool_seed n_features overlap f1 fpr bootstrapped",
}
FEWSHOT_RUNS = "setup shots seed benign_shots f1 fpr"
NEVER_A_GAP = {"overlap", "bootstrapped", "pool_seed"}
"""Columns that some rows have no use for."""
EXAMPLES = 5


def drift_view(number: int, drift: pd.DataFrame) -> pd.DataFrame:
    stable = drift[drift["stable"]]
    if number == 11:
        return stable[["feature", "ks", "ks_pvalue", "wasserstein"]]
    evenly_spread = np.linspace(0, len(stable) - 1, min(EXAMPLES, len(stable))).round().astype(int)
    rows = drift.nlargest(EXAMPLES, "ks") if number == 1 else stable.iloc[evenly_spread]
    return rows[["feature", "ks", "wasserstein"]]


def view(results: Results, columns: str) -> pd.DataFrame:
    """The `columns`, and `reason` if any row is marked or lacks one of them."""
    names = columns.split()
    table = pd.DataFrame({name: _column([row.get(name) for row in results]) for name in names})
    has_gaps = table[[name for name in names if name not in NEVER_A_GAP]].isna().any(axis=1)
    reasons = [
        row.get("reason") or (lacking_class(row) if gaps else "")
        for row, gaps in zip(results, has_gaps, strict=True)
    ]
    return table.assign(reason=reasons) if any(reasons) else table


def lacking_class(row: Mapping[str, Any]) -> str:
    """Why a model that was fitted still has empty cells."""
    if row.get("n_attack") == 0:
        return "there are no attack rows to test on"
    if row.get("n_benign") == 0:
        return "there are no benign rows to test on"
    if row.get("validation_benign") == 0:
        return "there are no benign validation rows"
    if row.get("tp") == row.get("fp") == 0 or row.get("tn") == row.get("fn") == 0:
        return "the model gives every row the same class"
    return ""


def _column(cells: list[Any]) -> pd.Series:
    """Counts stay whole numbers beside empty cells."""
    return pd.Series(cells, dtype="Int64" if all(isinstance(each, int | None) for each in cells) else None)


def with_overlap(results: Results, drift: pd.DataFrame) -> Results:
    """`overlap` counts the main stable features among a row's own. Components are no features."""
    known, stable = set(drift["feature"]), set(drift.loc[drift["stable"], "feature"])
    return [
        {**row, "overlap": len(stable.intersection(row["features"]))}
        if not row["reason"] and known.issuperset(row["features"])
        else row
        for row in results
    ]


def family_table(results: Results, counts: Mapping[str, int], family_order: list[str]) -> pd.DataFrame:
    """Table 16. `Benign` holds the false-positive rate."""
    families = [
        family for family in dict.fromkeys([BENIGN, *family_order, *sorted(counts)]) if family in counts
    ]
    summaries = ["macro_recall", "worst_recall"]
    table = pd.DataFrame({"family": families + summaries})
    table["n"] = table["family"].map(counts).astype("Int64")
    for row in results:
        rates = row.get("alert_rates", {})
        table[row["setup"]] = [rates.get(each) for each in families] + [row.get(each) for each in summaries]
    if reasons := "; ".join(f"{row['setup']}: {row['reason']}" for row in results if row["reason"]):
        table["reason"] = reasons
    return table


def fewshot_table(runs: pd.DataFrame) -> pd.DataFrame:
    """Table 3, from a `view` of its `FEWSHOT_RUNS`. One marked run empties every figure that it is in."""
    rows = []
    for shots, of_size in runs.astype({"f1": float, "fpr": float}).groupby("shots", sort=False):
        by_setup = {setup: of_size[of_size["setup"] == setup] for setup in ("fewshot", "fewshot_stable")}
        row: dict[str, Any] = {
            "shots": shots,
            "seeds": of_size["seed"].nunique(),
            "benign_shots": of_size["benign_shots"].astype(float).mean(),
        }
        for setup, its_runs in by_setup.items():
            for metric, statistics in (("f1", ["mean", "std"]), ("fpr", ["mean", "std", "min", "max"])):
                summary = _summary(its_runs[metric])
                row |= {f"{setup}_{metric}_{each}": summary[each] for each in statistics}
        with np.errstate(divide="ignore", invalid="ignore"):
            test = mannwhitneyu(
                by_setup["fewshot"]["fpr"],
                by_setup["fewshot_stable"]["fpr"],
                alternative="greater",
                method="asymptotic",
            )
        rows.append(
            row | {"mann_whitney_u": test.statistic, "mann_whitney_p": test.pvalue, "reason": _why(of_size)}
        )
    table = pd.DataFrame(rows)
    return table if table["reason"].any() else table.drop(columns="reason")


def resampling_table(results: Results) -> pd.DataFrame:
    """Table 27: the draws, then their mean and standard deviation."""
    draws = view(results, COLUMNS[27])
    summaries = {name: _summary(draws[name].astype(float)) for name in ("n_features", "overlap", "f1", "fpr")}
    below = [
        {"row": each, **{name: summary[each] for name, summary in summaries.items()}, "reason": _why(draws)}
        for each in ("mean", "std")
    ]
    return view([*results, *below], COLUMNS[27])


def _summary(values: pd.Series) -> dict[str, float]:
    least = values.min(skipna=False)
    # Measured from the least, so that equal values have exactly their own mean and no spread.
    above = values - least
    return {
        "mean": least + above.mean(),
        "std": above.std(),
        "min": least,
        "max": values.max(skipna=False),
    }


def _why(rows: pd.DataFrame) -> str:
    return "; ".join(dict.fromkeys(filter(None, rows.get("reason", []))))
