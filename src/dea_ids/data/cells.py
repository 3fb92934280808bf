"""Cells to numbers, for the columns that Arrow's fast conversion refuses."""

import re
import unicodedata
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

MISSING = ("", "NA", "N/A", "n/a", "#N/A", "NULL", "null", "None", "NaN", "nan")
WORDS = {"true": 1.0, "false": 0.0, "∞": float("inf")}
DECIMAL_OR_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
GROUPED = {
    decimal: re.compile(rf"[-+]?[1-9]\d{{0,2}}([{group}' ]\d{{3}})+(\{decimal}\d*)?")
    for decimal, group in (".,", ",.")
}


class CellError(Exception):
    """A row of a batch cannot be read. The caller knows which file and row that is."""

    def __init__(self, index: int, problem: str, column: int | None = None) -> None:
        self.index, self.problem, self.column = index, problem, column


def to_numbers(
    cells: pa.Array, column: int, missing: Collection[str], decimal: str | None = ".", usual: str = "."
) -> pa.Array:
    """Read padded, grouped and boolean cells. Each distinct spelling is read once.

    Where the `decimal` mark is not known, the one that is `usual` in such a file is never for thousands.
    """
    spellings = cells.dictionary_encode()
    values: list[float | None] = []
    for code, spelling in enumerate(spellings.dictionary.to_pylist()):
        text = unicodedata.normalize("NFKC", spelling).strip().replace("−", "-")
        try:
            values.append(None if text in MISSING or text in missing else _number(text, decimal, usual))
        except ValueError as error:
            index = pc.index(spellings.indices, code).as_py()
            raise CellError(index, f"holds {text[:40]!r}, which {error}", column) from None
    return pa.array(values, pa.float64()).take(spellings.indices)


def _number(text: str, decimal: str | None, usual: str) -> float:
    if text.lower() in WORDS:
        return WORDS[text.lower()]
    if decimal is None:
        if usual not in text and DECIMAL_OR_THOUSANDS.fullmatch(text):
            raise ValueError("could be a decimal or thousands. Save the file with commas and decimal points")
        decimal = "," if text.count(",") == 1 and text.rfind(",") > text.rfind(".") else "."
    if GROUPED[decimal].fullmatch(text):
        text = re.sub(rf"[^-\d{decimal}]", "", text)
    with suppress(ValueError):
        return float(text.replace("_", "?").replace(decimal, "."))
    raise ValueError("is not a number. Correct the cell, or leave it empty")


def to_text(cells: pa.Array) -> pa.Array:
    """Bytes to trimmed text. A byte that is not UTF-8 becomes U+FFFD."""
    return each_distinct(cells, lambda raw: raw.decode(errors="replace").strip(), pa.string())


def each_distinct(cells: pa.Array, convert: Callable[[Any], Any], result: pa.DataType) -> pa.Array:
    """The cells, converted with one call for each distinct value."""
    spellings = cells.dictionary_encode()
    return pa.array(list(map(convert, spellings.dictionary.to_pylist())), result).take(spellings.indices)
