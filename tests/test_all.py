"""`all` on a small demo, through the command."""

import pandas as pd
from support import ROOT, dea_ids


def test_all_gives_every_public_result(tmp_path):
    arguments = ("run", "--workdir", tmp_path, "--configfile", ROOT / "tests/small_demo.yaml")
    assert "Warning" not in dea_ids(*arguments).stdout
    results = tmp_path / "results"
    assert all(len(pd.read_csv(results / f"tables/table{number}.csv")) for number in range(1, 28))
    assert len(list(results.glob("figures/figure[1-4].p[nd][gf]"))) == 8
    assert {"Number", "IAT"} <= set(pd.read_csv(results / "audit/shortcuts.csv")["feature"])
    assert {"fewshot_stable", "family_aware"} <= set(pd.read_csv(results / "tables/comparison.csv")["method"])
    assert "synthetic" in (results / "report.html").read_text().lower()
    assert "Nothing to be done" in dea_ids(*arguments, "--dry-run").stdout
