"""Cells to numbers, for the columns that Arrow's fast conversion refuses."""

import re
from collections.abc import Collection

import pyarrow as pa
import pyarrow.compute as pc

MISSING = ("", "NA", "N/A", "n/a", "#N/A", "NULL", "null", "None", "NaN", "nan")
WORDS = {"true": 1.0, "false": 0.0, "∞": float("inf")}


class CellError(Exception):
    """A row of a batch cannot be read. The caller knows which file and row that is."""

    def __init__(self, index: int, problem: str, column: int | None = None) -> None:
        self.index, self.problem, self.column = index, problem, column


def to_numbers(cells: pa.Array, column: int, decimal: str, missing: Collection[str]) -> pa.Array:
    """Read padded, grouped and boolean cells. Each distinct spelling is read once."""
    spellings = cells.dictionary_encode()
    group = re.escape("." if decimal == "," else ",")
    grouped = re.compile(rf"[-+]?[1-9]\d{{0,2}}([{group}'\s]\d{{3}})+({re.escape(decimal)}\d*)?")
    values: list[float | None] = []
    for code, spelling in enumerate(spellings.dictionary.to_pylist()):
        text = spelling.strip().replace("−", "-")
        if text in MISSING or text in missing:
            values.append(None)
            continue
        digits = re.sub(rf"[{group}'\s]", "", text) if grouped.fullmatch(text) else text
        try:
            values.append(WORDS[text.lower()] if text.lower() in WORDS else _number(digits, decimal))
        except ValueError:
            index = pc.index(spellings.indices, code).as_py()
            problem = f"holds '{text[:40]}', which is not a number. Correct the cell, or leave it empty"
            raise CellError(index, problem, column) from None
    return pa.array(values, pa.float64()).take(spellings.indices)


def _number(digits: str, decimal: str) -> float:
    if "_" in digits:
        raise ValueError(digits)
    return float(digits.replace(decimal, "."))


def to_text(cells: pa.Array) -> pa.Array:
    """Bytes to trimmed text. A byte that is not UTF-8 becomes U+FFFD."""
    spellings = cells.dictionary_encode()
    texts = [raw.decode(errors="replace").strip() for raw in spellings.dictionary.to_pylist()]
    return pa.array(texts, pa.string()).take(spellings.indices)
