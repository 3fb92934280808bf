"""Tables 7 and 8: figures from the literature, and one measured row."""

import pandas as pd

from dea_ids.report.paper_blocks import paper_table
from dea_ids.report.table_layout import REASON


def literature_table(number: int, table4: pd.DataFrame, transfer: str, synthetic: bool) -> pd.DataFrame:
    cited = paper_table(number).frame()
    cited.insert(1, "origin", "published")
    ours = table4.set_index("setup").loc["fewshot_stable"].dropna().to_dict() | {
        "study": "This run" + " (synthetic data)" * synthetic,
        "origin": "measured",
        "transfer": transfer,
        "method": "FewShot_Stable",
        "domain": "cross",
        "task": "binary",
    }
    columns = [*cited.columns, *[REASON] * (REASON in ours)]
    return pd.DataFrame([*cited.to_dict("records"), ours]).reindex(columns=columns)
