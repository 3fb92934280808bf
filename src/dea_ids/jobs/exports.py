"""The tables as LaTeX and as Markdown."""

from pathlib import Path

from dea_ids.report.export import latex_document, to_latex, to_markdown
from dea_ids.report.paper_blocks import read_tables, table_blocks
from dea_ids.report.section import Table
from dea_ids.spreadsheet import read_csv


def export_tables(tables: list[Path], synthetic: bool, folder: Path) -> None:
    of_paper = [path for path in tables if path.stem.removeprefix("table").isdigit()]
    parts = {
        f"table{number}": table_blocks(number, table, beside_published=False)
        for number, table in read_tables(of_paper).items()
    }
    parts |= {
        path.stem: [Table.of(read_csv(path), path.stem.capitalize())]
        for path in tables
        if path not in of_paper
    }
    latex, markdown = {}, {}
    for name, blocks in parts.items():
        for block in blocks:
            block.caption += " (synthetic data)" * synthetic
        latex[name] = "\n".join(to_latex(block, name + "-continued" * at) for at, block in enumerate(blocks))
        markdown[name] = "\n".join(map(to_markdown, blocks))
    files = {f"{name}.tex": text for name, text in latex.items()}
    files |= {f"{name}.md": text for name, text in markdown.items()}
    numbers = {name: name.removeprefix("table") for name in parts}
    # The paper's numbers, whichever tables are left out or continued.
    files["tables.tex"] = latex_document(
        rf"{{\renewcommand{{\thetable}}{{{numbers[name] if numbers[name].isdigit() else 'A'}}}" f"\n{text}}}"
        for name, text in latex.items()
    )
    files["tables.md"] = "\n".join(
        f"## {f'Table {numbers[name]}' if numbers[name].isdigit() else name.capitalize()}\n\n{text}"
        for name, text in markdown.items()
    )
    folder.mkdir()
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
