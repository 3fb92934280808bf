"""Tables 7 and 8."""

from pathlib import Path

from dea_ids.data.pools import read_note
from dea_ids.report.literature import literature_table
from dea_ids.spreadsheet import read_csv, write_csv


def write_table(number: int, measured: Path, pools: list[Path], synthetic: bool, table: Path) -> None:
    transfer = " to ".join(read_note(pool)["title"] for pool in pools)
    write_csv(literature_table(number, read_csv(measured), transfer, synthetic), table)
