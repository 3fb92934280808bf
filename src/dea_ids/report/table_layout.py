"""A `Table` as the text and the style of each cell."""

from dataclasses import dataclass
from typing import Any

from dea_ids.report.cells import cell_text, holds_shares, is_missing, is_numeric
from dea_ids.report.section import Origin, Table

REASON = "reason"
LONGEST_UNWRAPPED, LONGEST_PHRASE = 19, 48


@dataclass(frozen=True)
class Cell:
    text: str
    numeric: bool = False
    published: bool = False
    is_origin: bool = False
    padding: str = ""
    """Digits that are not shown, so that a published figure lines up with the measured ones."""

    @property
    def wrapping(self) -> str:
        if len(self.text) > LONGEST_PHRASE:
            return "prose"
        return "phrase" if len(self.text) > LONGEST_UNWRAPPED else ""


@dataclass(frozen=True)
class Row:
    cells: list[Cell]
    origin: Origin
    continues: bool
    mark: int | None
    """The number of the reason why the row lacks figures."""


@dataclass(frozen=True)
class Layout:
    header: list[Cell]
    rows: list[Row]
    reasons: list[str]


@dataclass(frozen=True)
class _Column:
    head: Cell
    is_key: bool
    is_share: bool

    def cell(self, value: Any, origin: Origin, continues: bool) -> Cell:
        published = self.head.published or origin == "published"
        if is_missing(value) and (continues or self.is_key or not self.head.numeric):
            return Cell("", published=published)
        text = cell_text(value, self.is_share, as_given=published or self.is_key)
        full = text if self.is_key else cell_text(value, self.is_share)
        padding = full.removeprefix(text) if full.startswith(text) else ""
        return Cell(text, self.head.numeric, published, padding=padding)


def lay_out(table: Table) -> Layout:
    columns = {at: _column(table, at) for at, name in enumerate(table.columns) if name.casefold() != REASON}
    header, rows = [column.head for column in columns.values()], []
    marks: dict[str, int] = {}
    if table.row_origins:
        header.insert(table.key_columns, Cell("Origin"))
    for row, origin in zip(table.rows, table.row_origins or [table.origin] * len(table.rows), strict=True):
        continues = bool(table.row_origins) and is_missing(row[0])
        cells = [column.cell(row[at], origin, continues) for at, column in columns.items()]
        if table.row_origins:
            cells.insert(table.key_columns, Cell(origin, is_origin=True))
        reason = "".join(
            str(cell) for at, cell in enumerate(row) if at not in columns and not is_missing(cell)
        )
        rows.append(
            Row(cells, origin, continues, marks.setdefault(reason, len(marks) + 1) if reason else None)
        )
    return Layout(header, rows, [reason.rstrip(".") for reason in marks])


def _column(table: Table, at: int) -> _Column:
    name, values = table.columns[at], [row[at] for row in table.rows]
    head = Cell(name, is_numeric(values), name in table.published_columns)
    return _Column(head, at < table.key_columns, holds_shares(values))
