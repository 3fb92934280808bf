"""How a text table is written: its delimiter, its decimal mark, and where its header is."""

import csv
import io
import re
from codecs import BOM_UTF8
from collections import Counter
from dataclasses import dataclass
from itertools import islice

from dea_ids.errors import InputError, refuse_lfs_pointer

DELIMITERS = ",;\t|"
LINES_LOOKED_AT = 60
NUMBER = re.compile(r"\s*[-+−]?(\d{1,3}(?:[\s']\d{3})+(?:[.,]\d*)?|\d[\d.,]*|[.,]\d+)([eE][-+]?\d+)?\s*")
# It matches neither 1,234 nor 1.234, where the mark could group thousands.
DECIMAL = re.compile(r"\s*-?(?:0([.,])\d+|[\d.,]*\d([.,])(?:\d\d?|\d{4,}))(?:[eE][-+]?\d+)?\s*")
DECIMALS_LOOKED_AT = 25


@dataclass(frozen=True)
class Dialect:
    delimiter: str
    decimal: str | None
    """None if the first rows do not show it."""
    newline: bytes
    header: tuple[str, ...] | None
    width: int
    data_start: int
    """The offset of the first data row, in bytes."""


def sniff(start: bytes, file: str) -> Dialect:
    """The dialect of a file that begins with `start`."""
    _refuse_other_formats(start, file)
    newline = b"\r" if b"\n" not in start and b"\r" in start else b"\n"
    lines = start.split(newline, LINES_LOOKED_AT)[:LINES_LOOKED_AT]
    texts = [line.removeprefix(BOM_UTF8).decode(errors="replace").rstrip("\r") + "\n" for line in lines]
    text = "".join(texts)
    readings = {
        delimiter: _records(texts, delimiter) if delimiter in text else [] for delimiter in DELIMITERS
    }
    usual = {delimiter: _usual_width(records) for delimiter, records in readings.items()}
    delimiter = max(DELIMITERS, key=usual.__getitem__)
    width = usual[delimiter][1]
    if width < 2:
        raise InputError(
            f"{file} is not a table: no commas, semicolons or tabs divide its lines into columns."
        )

    # A title fills one or two cells of its row; the header fills most.
    records = readings[delimiter]
    enough = max(2, (width + 1) // 2)
    first = next((index for index, record in enumerate(records) if _filled(record[0]) >= enough), None)
    if first is None:
        first = max(range(len(records)), key=lambda index: _filled(records[index][0]))
    cells, first_line, next_line = records[first]
    has_header = sum(map(bool, map(NUMBER.fullmatch, cells))) <= _filled(cells) / 2
    body = [cells for cells, _, _ in records[first + has_header :]]
    if has_header and len(cells) != width:
        cells = _fit_header(cells, body, width)
    return Dialect(
        delimiter=delimiter,
        decimal=_decimal_mark(body),
        newline=newline,
        header=tuple(cell.strip() for cell in cells) if has_header else None,
        width=len(cells),
        data_start=sum(len(line) + 1 for line in lines[: next_line if has_header else first_line]),
    )


def is_number(cell: str) -> bool:
    """In any locale. An IPv4 address is none."""
    return bool(NUMBER.fullmatch(cell)) and cell.count(".") < 3


def split_cells(line: bytes, delimiter: str) -> list[str]:
    text = line.decode("utf-8-sig", errors="replace")
    return next(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter), [])


def _refuse_other_formats(start: bytes, file: str) -> None:
    if not start.strip(b"\xef\xbb\xbf \t\r\n"):
        raise InputError(f"{file} is empty. Remove it, or download it again.")
    refuse_lfs_pointer(start, file)
    if b"\0" in start:
        raise InputError(f"{file} is not UTF-8 text: it is binary or UTF-16. Save it as 'CSV UTF-8'.")


def _records(lines: list[str], delimiter: str) -> list[tuple[list[str], int, int]]:
    """The rows that are not empty, each with its first line and the line after its last."""
    reader = csv.reader(lines, delimiter=delimiter)
    records, first_line = [], 0
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                records.append((cells, first_line, reader.line_num))
            first_line = reader.line_num
    except csv.Error:
        pass  # With the wrong delimiter, a quote can swallow the rest.
    return records


def _filled(cells: list[str]) -> int:
    return sum(map(bool, map(str.strip, cells)))


def _usual_width(records: list[tuple[list[str], int, int]]) -> tuple[float, int]:
    """The share of rows that have the most frequent width, and that width."""
    widths = Counter(len(cells) for cells, _, _ in records if len(cells) > 1)
    return max(((count / len(records), width) for width, count in widths.items()), default=(0, 0))


def _decimal_mark(body: list[list[str]]) -> str | None:
    cells = (cell for row in body for cell in row if "," in cell or cell.count(".") == 1)
    decimals = islice(filter(None, map(DECIMAL.fullmatch, cells)), DECIMALS_LOOKED_AT)
    marks = Counter(match[1] or match[2] for match in decimals)
    return marks.most_common(1)[0][0] if marks else None


def _fit_header(names: list[str], body: list[list[str]], width: int) -> list[str]:
    """Account for a delimiter at the end of lines, or for R's row names, which have no heading."""
    if len(names) > width and not any(names[width:]):
        return names[:width]
    if len(names) == width - 1:
        return ["", *names] if any(row[-1].strip() for row in body) else [*names, ""]
    return names
