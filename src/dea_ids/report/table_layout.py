"""A `Table` as the text and the style of each cell."""

from dataclasses import dataclass

from dea_ids.report.cells import cell_text, holds_shares, is_missing, is_numeric
from dea_ids.report.section import Origin, Table

REASON = "reason"
LONG_TEXT = 28


@dataclass(frozen=True)
class Cell:
    text: str
    numeric: bool = False
    published: bool = False
    is_origin: bool = False

    @property
    def is_prose(self) -> bool:
        return len(self.text) > LONG_TEXT


@dataclass(frozen=True)
class Row:
    cells: list[Cell]
    origin: Origin
    continues: bool
    reason: str
    """Why a marked row has no figures."""


@dataclass(frozen=True)
class Layout:
    header: list[Cell]
    rows: list[Row]


def lay_out(table: Table) -> Layout:
    columns = {
        at: [row[at] for row in table.rows] for at, name in enumerate(table.columns) if name.casefold() != REASON
    }
    heads = {
        at: Cell(table.columns[at], is_numeric(cells), table.columns[at] in table.published_columns)
        for at, cells in columns.items()
    }
    shares = {at: holds_shares(cells) for at, cells in columns.items()}
    rows = []
    for row, origin in zip(table.rows, table.row_origins or [table.origin] * len(table.rows), strict=True):
        continues = bool(table.row_origins) and is_missing(row[0])
        cells = []
        for at, head in heads.items():
            published, is_key = head.published or origin == "published", at < table.key_columns
            blank = is_missing(row[at]) and (continues or (is_key and at > 0))
            text = "" if blank else cell_text(row[at], shares[at], as_given=published or is_key)
            cells.append(Cell(text, head.numeric, published))
        if table.row_origins:
            cells.insert(table.key_columns, Cell(origin, is_origin=True))
        reason = "".join(str(cell or "") for at, cell in enumerate(row) if at not in heads)
        rows.append(Row(cells, origin, continues, reason))
    header = list(heads.values())
    if table.row_origins:
        header.insert(table.key_columns, Cell("Origin"))
    return Layout(header, rows)
