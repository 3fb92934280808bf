"""Tables as LaTeX and as Markdown, in which users' text stays text."""

import re
import textwrap
import unicodedata
from collections.abc import Iterable, Mapping

from dea_ids.report.cells import MISSING
from dea_ids.report.section import Table
from dea_ids.report.table_layout import Cell, Layout, lay_out

LATEX_PREAMBLE = r"""\documentclass{article}
\usepackage[T1]{fontenc}
\usepackage[margin=2cm]{geometry}
\usepackage{booktabs}
\usepackage{graphicx}
"""
LATEX_ESCAPES = {character: "\\" + character for character in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
    # At the start of a row, these would be read as options of the line break before it.
    "[": "{[}",
    "*": "{*}",
    MISSING: r"\textendash{}",
}
HEADER_CHARACTERS, CELL_CHARACTERS = 12, 28
MARKDOWN_SPECIAL = re.compile(r"[\\`*\[\]|~$#]|(?<![^\W_])_|_(?![^\W_])")


def latex_text(text: str) -> str:
    """For pdfLaTeX with T1 fonts. A character that they lack is written as its code point."""
    return re.sub(r"-(?=-)", "-{}", "".join(map(_latex_character, " ".join(text.split()))))


def markdown_text(text: str) -> str:
    escaped = MARKDOWN_SPECIAL.sub(r"\\\g<0>", " ".join(text.split()))
    return escaped.replace("&", "&amp;").replace("<", "&lt;")


def to_latex(table: Table, label: str) -> str:
    layout = lay_out(table)
    header, rows, notes = _with_footnotes(layout, table.note)

    aligns = ["r" if cell.numeric else "l" for cell in header]

    def line(cells: Iterable[str], width: int = CELL_CHARACTERS) -> str:
        return " & ".join(_wrapped(*each, width) for each in zip(cells, aligns, strict=True)) + r" \\"

    lines = [
        r"\begin{table}[htbp]",
        r"\centering",
        rf"\caption{{{latex_text(table.caption)}}}",
        rf"\label{{tab:{label}}}",
        r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
        rf"\begin{{tabular}}{{{''.join(aligns)}}}",
        r"\toprule",
        line((cell.text for cell in header), HEADER_CHARACTERS),
        r"\midrule",
        *map(line, rows),
        r"\bottomrule",
        r"\end{tabular}}",
        *(rf"\par\smallskip{{\footnotesize {latex_text(note)}\par}}" for note in notes),
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"


def latex_document(tables: Mapping[str, str]) -> str:
    """Each table keeps the number that it is given, whichever others are left out."""
    numbered = (rf"\renewcommand{{\thetable}}{{{number}}}" + f"\n{table}" for number, table in tables.items())
    return "\n".join([LATEX_PREAMBLE + r"\begin{document}", *numbered, "\\end{document}\n"])


def to_markdown(table: Table) -> str:
    header, rows, notes = _with_footnotes(lay_out(table), table.note)

    def line(cells: Iterable[str]) -> str:
        return f"| {' | '.join(cells)} |"

    grid = [
        line(markdown_text(cell.text) for cell in header),
        line("---:" if cell.numeric else "---" for cell in header),
        *(line(map(markdown_text, row)) for row in rows),
    ]
    return (
        "\n\n".join([f"**{markdown_text(table.caption)}**", "\n".join(grid), *map(markdown_text, notes)])
        + "\n"
    )


def _with_footnotes(layout: Layout, note: str) -> tuple[list[Cell], list[list[str]], list[str]]:
    rows = [[cell.text for cell in row.cells] for row in layout.rows]
    for texts, row in zip(rows, layout.rows, strict=True):
        texts[0] += f" (note {row.mark})" if row.mark else ""
    notes = [f"Note {number}: {reason}." for number, reason in enumerate(layout.reasons, 1)]
    return layout.header, rows, notes + [note] * bool(note)


def _wrapped(text: str, align: str, width: int) -> str:
    """Long text takes several lines, so that the table need not shrink to fit the page."""
    lines = list(map(latex_text, textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)))
    return "".join(lines) if len(lines) < 2 else rf"\shortstack[{align}]{{" + r"\\".join(lines) + "}"


def _latex_character(character: str) -> str:
    if character in LATEX_ESCAPES:
        return LATEX_ESCAPES[character]
    is_accented = character < "\u0180" and unicodedata.normalize("NFD", character)[0].isascii()
    if character.isprintable() and (character <= "\xff" or is_accented):
        return character
    return f"{{[}}U+{ord(character):04X}]"
