"""A section of the report, as data. Each stage writes its own; the page puts them together.

All text is plain: the page escapes it. In a `Text` or a note, `backticks` mark code.
"""

import base64
import json
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel
lazy import pandas as pd

Origin = Literal["measured", "published"]


class Heading(BaseModel):
    kind: Literal["heading"] = "heading"
    text: str


class Text(BaseModel):
    kind: Literal["text"] = "text"
    text: str
    tone: Literal["plain", "note", "warning"] = "plain"


class Table(BaseModel):
    kind: Literal["table"] = "table"
    caption: str
    columns: list[str]
    rows: list[list[Any]]
    origin: Origin = "measured"
    published_columns: list[str] = []
    """Columns of a measured table that hold a paper's figures."""
    folded: bool = False
    """Whether the reader opens it with a click."""
    note: str = ""
    """Small print under the table."""
    row_origins: list[Origin] = []
    """For a table that mixes measured and published rows. A row without a first cell continues the last."""
    key_columns: int = 1
    """How many of the first columns name a row."""

    @classmethod
    def of(cls, table: pd.DataFrame, caption: str, **options: Any) -> Table:
        plain = json.loads(table.to_json(orient="split", index=False, double_precision=15))
        return cls(caption=caption, columns=list(map(str, plain["columns"])), rows=plain["data"], **options)


class Image(BaseModel):
    kind: Literal["image"] = "image"
    caption: str
    png_base64: str

    @classmethod
    def of(cls, png: Path, caption: str) -> Image:
        return cls(caption=caption, png_base64=base64.b64encode(png.read_bytes()).decode())


class Tile(BaseModel):
    label: str
    value: str
    detail: str = ""
    tone: Literal["plain", "warning"] = "plain"


class Tiles(BaseModel):
    """A few large figures, side by side."""

    kind: Literal["tiles"] = "tiles"
    tiles: list[Tile]


class Bar(BaseModel):
    label: str
    share: float
    detail: str = ""
    published: float | None = None
    tone: Literal["plain", "warning"] = "plain"


class Bars(BaseModel):
    """Shares between 0 and 1, as a chart that stays legible on a phone."""

    kind: Literal["bars"] = "bars"
    caption: str
    bars: list[Bar]


Block = Heading | Text | Table | Image | Tiles | Bars


class ReportSection(BaseModel):
    title: str
    verdict: list[Block] = []
    """The few findings that belong at the top of the page, next to the paper's headline."""
    blocks: list[Block] = []
    data: dict[str, dict[str, Any]] = {}
    """What the stage read, by its role: each a `Dataset.summary()` or a pool's note."""
    left_out: dict[str, str] = {}
    """Results that the data did not allow, each with the reason."""

    def write(self, path: Path) -> None:
        path.write_text(self.model_dump_json(), encoding="utf-8")
