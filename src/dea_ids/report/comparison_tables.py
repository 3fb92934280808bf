"""The comparison's tables, as queries over its rows of metrics."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from dea_ids.studies.comparison_plan import ALL, AUDITED, METHODS, OURS

KEYS = ["method", "windows", "labels", "fpr_budget"]
RATES = ["fpr", "fpr_low", "fpr_high", "macro_recall", "worst_recall"]
DETAILS = [
    "macro_recall_low",
    "macro_recall_high",
    "repeats",
    "certified",
    "certified_rate",
    "source_used",
    "reason",
]
WORKING = ["without", "curve"]


class Comparison:
    def __init__(self, rows: Sequence[Mapping[str, Any]], labels: int, budget: float) -> None:
        """`labels` and `budget` are `fewshot_rows` and `fpr_budget`."""
        own = [*KEYS, *RATES, *DETAILS, *WORKING]
        table = pd.DataFrame(rows).reindex(columns=own).astype({"labels": object})
        recalls = pd.DataFrame([row.get("recalls", {}) for row in rows])
        self._column_of = {name: f"{name} (family)" if name in own else name for name in recalls}
        self.families, self.budget = list(self._column_of.values()), budget
        self._all = table.join(recalls.rename(columns=self._column_of)).sort_values(
            ["windows", "labels", "fpr_budget", "method"], key=_order, kind="stable"
        )
        self.rows = self._all[self._all["without"].isna()]
        self.windows = self.rows["windows"].min()
        """The kind that the exported detector reads."""
        # Where the files hold fewer windows than `labels`, the draw is all of them.
        counts = [count for count in self.rows["labels"] if count != ALL and count <= labels]
        self.labels = max(counts)

    def main(self) -> pd.DataFrame:
        rows = self.rows[self.rows["labels"].isin([0, self.labels, ALL]) & self.rows["fpr_budget"].notna()]
        return rows[[*KEYS, *RATES, *self.families]]

    def details(self) -> pd.DataFrame:
        """Every row. One without `fpr_budget` is at the paper's threshold of 0.5."""
        return self.rows[[*KEYS, *RATES, *DETAILS, *self.families]]

    def at_budget(self, windows: str | None = None) -> pd.DataFrame:
        return self.rows[
            (self.rows["windows"] == (windows or self.windows)) & (self.rows["fpr_budget"] == self.budget)
        ]

    def by_labels(self) -> pd.DataFrame:
        rows = self.at_budget()
        columns = ["method", "labels", "fpr_budget", *RATES, *DETAILS[:3], *self.families]
        return rows.loc[rows["method"].isin([OURS, AUDITED]), columns]

    def left_out(self) -> pd.DataFrame:
        """Each family's recall when no window of it was trained on, beside that with all labels and none."""
        tried = self._all[(self._all["method"] == OURS) & (self._all["fpr_budget"] == self.budget)]
        ours = {row["labels"]: row for row in self.at_budget().to_dict("records") if row["method"] == OURS}
        rows = [
            (row["without"], row["fpr"], row[column], ours[ALL][column], ours[0][column])
            for row in tried.to_dict("records")
            if (column := self._column_of.get(row["without"]))
        ]
        return pd.DataFrame(
            rows, columns=["family", "fpr", "recall_left_out", "recall_seen", "recall_no_labels"]
        )


def _order(column: pd.Series) -> pd.Series:
    if column.name == "method":
        return column.map(METHODS.index)
    if column.name == "labels":
        return column.map(lambda labels: float("inf") if labels == ALL else float(labels))
    return -column if column.name == "fpr_budget" else column
