import re
import shutil

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from support import call

from dea_ids.data.pairing import Pairing
from dea_ids.jobs.exports import export_tables
from dea_ids.report.export import latex_text, to_markdown
from dea_ids.report.literature import literature_table
from dea_ids.report.paper_blocks import paper_table, table_blocks
from dea_ids.report.paper_section import PaperResults, paper_blocks
from dea_ids.report.paper_verdict import verdict
from dea_ids.report.section import Table
from dea_ids.report.table_layout import lay_out
from dea_ids.spreadsheet import write_csv

HOSTILE = [
    r"\input{/etc/hostname}",
    "[x] 50% & $x_{",
    "*a|b~^#",
    "=1+1",
    "<b>--é中😀\x07",
    "two\n\nlines\\",
    "007",
]


@pytest.fixture
def printed():
    return {number: paper_table(number).frame() for number in range(1, 28)}


def shown(number, table):
    (block,) = table_blocks(number, table, beside_published=True)
    return [[cell.text for cell in row.cells] for row in lay_out(block).rows]


@pytest.mark.parametrize("number", sorted(set(range(1, 28)) - {7, 8}))
def test_every_published_row_finds_its_measured_row(number, printed):
    for block in table_blocks(number, printed[number].iloc[::-1], beside_published=True):
        assert block.row_origins == ["measured", "published"] * len(printed[number])
        for measured, published in zip(block.rows[::2], block.rows[1::2], strict=True):
            assert measured[block.key_columns :] == published[block.key_columns :]


def test_published_tables_that_repeat_a_figure_agree(printed):
    seen = {}
    for number in (4, 5, 6, 9, 12, 13, 17, 19, 22, 23):
        for key, value in printed[number].set_index("setup").stack().items():
            assert seen.setdefault(key, value) == value
    families = printed[16].set_index("family").drop(columns="n")
    recalls = families.iloc[1:-2]
    assert list(recalls.mean()) == pytest.approx(list(families.loc["macro_recall"]), abs=1e-4)


def test_rows_that_only_one_side_has_stand_alone():
    table = pd.DataFrame(
        {"family": ["Benign", "Mine", "macro_recall", "worst_recall"], "baseline": [0.1, 0.2, 0.3, 0.3]}
    )
    rows = shown(16, table)
    assert rows[:4] == [
        ["Benign", "measured", "0.1000"],
        ["", "published", "0.5469"],
        ["Mine", "measured", "0.2000"],
        ["ARP_Spoofing", "published", "0.7917"],
    ]
    assert rows[-4:-2] == [["Macro recall", "measured", "0.3000"], ["", "published", "0.8927"]]


def test_all_benign_rows_are_compared_whatever_their_number():
    table = pd.DataFrame({"calibration": ["all"], "calibration_rows": [900], "fpr": [0.5]})
    assert shown(25, table)[:2] == [["all", "900", "measured", "0.5000"], ["", "2745", "published", "0.0004"]]


def test_marked_rows_share_a_footnote():
    table = pd.DataFrame({"setup": ["a", "b", "c"], "fpr": [None, 0.5, None], "reason": ["why", None, "why"]})
    (block,) = table_blocks(12, table, beside_published=False)
    assert to_markdown(block).endswith(
        "| a (note 1) | – |\n| b | 0.5000 |\n| c (note 1) | – |\n\nNote 1: why.\n"
    )


def test_the_section_holds_every_table_and_figure_whatever_the_features_are_called(printed, tmp_path):
    names = ["$x_{", "constant", "long tail"]
    benign = pd.DataFrame(dict(zip(names, [np.arange(50.0), 0.0, 2.0 ** np.arange(50)], strict=True)))
    (tmp_path / "figure.png").touch()
    literature = {number: literature_table(number, printed[4], "A to B", True) for number in (7, 8)}
    marked = {2: printed[2].assign(f1=np.nan, fpr=np.nan, reason="no feature is stable")}
    results = PaperResults(
        tables=printed | literature | marked,
        figures=dict.fromkeys((1, 2, 3, 4), tmp_path / "figure.png"),
        drift=pd.DataFrame({"feature": names, "ks": [0.9, 0.2, 0.5], "stable": False}),
        ks_threshold=0.1,
        pairing=Pairing(common={}, left_out={}),
        benign=(benign, benign + 1),
        importance=pd.DataFrame({"feature": names, "source": 1.0, "target": 1.0}),
        spearman=np.nan,
        fewshot_fits=pd.DataFrame({"setup": ["fewshot"], "shots": 10, "f1": np.nan, "fpr": 0.0}),
        synthetic=True,
    )
    captions = "\n".join(getattr(block, "caption", "") for block in paper_blocks(results))
    assert set(map(int, re.findall(r"^Table (\d+)\.", captions, re.M))) == set(range(1, 28))
    assert sorted(re.findall(r"^Figure (\d)\.", captions, re.M)) == list("1234")
    assert "(Table 2). Some points are marked" in captions


def test_the_verdict_of_the_papers_own_tables(printed):
    text, tiles, bars = verdict(printed, fpr_budget=0.01)
    assert "flags 0.040% of" in text.text and "baseline 54.7%" in text.text
    assert "ARP_Spoofing (0% caught), MQTT-Malformed_Data (19.5% caught), Recon (48.1% caught)" in text.text
    assert [tile.value for tile in tiles.tiles] == ["0.042%", "66.8%", "3 of 7", "0.994"]
    assert "0.0075% to 0.24%" in tiles.tiles[0].detail and "0.988" in tiles.tiles[3].detail
    assert all(bar.share == bar.published for bar in bars.bars)


def test_the_verdict_claims_no_recall_without_attacks(printed):
    printed[5][["fn", "tp"]] = 0
    text, tiles = verdict(printed | {16: printed[16][:1]}, fpr_budget=0.0001)
    assert "what it catches is unknown" in text.text
    assert [(tile.label, tile.tone) for tile in tiles.tiles] == [("False alarms", "warning")]


def test_a_method_that_could_not_be_fitted_has_its_reason_and_no_figure(printed):
    marked = pd.DataFrame(
        {"setup": ["fewshot_stable"], "fp": [None], "f1": [None], "reason": ["none is stable"]}
    )
    (text,) = verdict(printed | {5: marked}, fpr_budget=0.01)
    assert text.text.endswith("none is stable.")
    row = literature_table(7, marked, "A to B", synthetic=False).iloc[-1]
    assert pd.isna(row["f1"]) and row["reason"] == "none is stable"


@pytest.mark.parametrize("number", [7, 8])
def test_literature_tables_hold_numbers_and_one_measured_row(number, printed):
    table = literature_table(number, printed[4].assign(accuracy=0.25), "A to B", synthetic=True)
    assert table["accuracy"].dtype == table["f1"].dtype == float
    measured = table[table["origin"] == "measured"]
    assert measured[["study", "accuracy"]].to_numpy().tolist() == [["This run (synthetic data)", 0.25]]


@given(st.sampled_from(HOSTILE) | st.text("ab_*`|\\<>&[]()!~#$;-", min_size=1))
def test_a_markdown_reader_gives_back_the_label(label):
    markdown = to_markdown(Table(caption="c", columns=["family", "n"], rows=[[label, 1]]))
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(markdown)
    cell, count = [token.children for token in tokens if token.type == "inline"][-2:]
    assert {token.type for token in cell} == {"text"}
    assert ("".join(token.content for token in cell), count[0].content) == (" ".join(label.split()), "1")


def test_latex_gets_no_command_from_a_label():
    assert latex_text(r"\input{a_b} 5% é中") == r"\textbackslash{}input\{a\_b\} 5\% é{[}U+4E2D]"


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex, with booktabs")
def test_the_latex_export_compiles_with_hostile_labels(printed, tmp_path):
    labels = [*HOSTILE, *("".join(map(chr, range(start, start + 32))) for start in range(32, 0x200, 32))]
    printed[16] = pd.DataFrame({"family": labels, "baseline": 0.5, "reason": labels})
    for number, table in printed.items():
        write_csv(table, tmp_path / f"table{number}.csv")
    write_csv(pd.DataFrame([range(len(HOSTILE))], columns=HOSTILE), tmp_path / "comparison.csv")
    export_tables(list(tmp_path.glob("table*")), True, tmp_path / "export", [tmp_path / "comparison.csv"])
    call(
        ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "-draftmode", "tables.tex"],
        tmp_path / "export",
    )
    assert "{tab:table27}{{27}" in (tmp_path / "export/tables.aux").read_text()
    assert all("(synthetic data)" in path.read_text() for path in (tmp_path / "export").glob("*.md"))
