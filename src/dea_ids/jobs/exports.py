"""The tables as LaTeX and as Markdown."""

from pathlib import Path

from dea_ids.report.export import latex_document, to_latex, to_markdown
from dea_ids.report.paper_blocks import read_tables, table_blocks
from dea_ids.report.section import Table
from dea_ids.spreadsheet import read_csv


def export_tables(
    tables: list[Path], synthetic: bool, folder: Path, further: list[Path] | None = None
) -> None:
    """The paper's `tables` keep their numbers, and `further` ones are A1, A2 and so on."""
    parts = {
        (str(number), f"table{number}"): table_blocks(number, table, beside_published=False)
        for number, table in read_tables(tables).items()
    }
    for at, path in enumerate(further or [], 1):
        parts[f"A{at}", path.stem] = [Table.of(read_csv(path), path.stem.replace("_", " ").capitalize())]
    folder.mkdir()
    latex, markdown = {}, {}
    for (number, name), blocks in parts.items():
        for block in blocks:
            block.caption += " (synthetic data)" * synthetic
        latex[number] = "\n".join(
            to_latex(block, name + "-continued" * at) for at, block in enumerate(blocks)
        )
        markdown[number] = "\n".join(map(to_markdown, blocks))
        (folder / f"{name}.tex").write_text(latex[number], encoding="utf-8")
        (folder / f"{name}.md").write_text(markdown[number], encoding="utf-8")
    (folder / "tables.tex").write_text(latex_document(latex), encoding="utf-8")
    chapters = (f"## Table {number}\n\n{text}" for number, text in markdown.items())
    (folder / "tables.md").write_text("\n".join(chapters), encoding="utf-8")
