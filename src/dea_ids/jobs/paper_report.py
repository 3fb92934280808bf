"""The paper's section of the report."""

from pathlib import Path

from dea_ids.data.pairing import Pairing
from dea_ids.data.pools import is_attack, read_note, read_pool
from dea_ids.report.paper_blocks import read_tables
from dea_ids.report.paper_section import PaperResults, paper_blocks
from dea_ids.report.paper_verdict import verdict
from dea_ids.report.section import ReportSection
from dea_ids.spreadsheet import read_csv

ROLES = {
    "source": "source",
    "target_train": "target, training side",
    "target_test": "target, test side",
    "second_target": "second target",
}


def write_section(
    tables: list[Path],
    figures: list[Path],
    pools: list[Path],
    pairing: Path,
    drift: Path,
    importance: Path,
    agreement: Path,
    fewshot: Path,
    ks_threshold: float,
    fpr_budget: float,
    synthetic: bool,
    section: Path,
) -> None:
    source, target = (rows[~is_attack(rows)] for rows in map(read_pool, pools[:2]))
    results = PaperResults(
        tables=read_tables(tables),
        figures=dict(enumerate(figures, 1)),
        drift=read_csv(drift, ("feature",)),
        ks_threshold=ks_threshold,
        pairing=Pairing.model_validate_json(pairing.read_bytes()),
        benign=(source, target),
        importance=read_csv(importance, ("feature",)),
        spearman=read_csv(agreement)["spearman"].item(),
        fewshot_fits=read_csv(fewshot),
        synthetic=synthetic,
    )
    ReportSection(
        title="The DEA-IDS paper",
        verdict=verdict(results.tables, fpr_budget),
        blocks=paper_blocks(results),
        data={ROLES[pool.stem]: read_note(pool) for pool in pools},
        left_out={} if 15 in results.tables else {"Table 15": "No `second_target` was named."},
    ).write(section)
