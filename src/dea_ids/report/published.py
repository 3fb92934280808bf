"""The figures that the papers print, from `resources/published/`."""

from functools import cache
from typing import Any

import pandas as pd
import yaml
from pydantic import BaseModel, model_validator

from dea_ids.paths import RESOURCES
from dea_ids.report.section import Table


class PublishedTable(BaseModel):
    caption: str
    note: str = ""
    columns: list[str]
    rows: list[list[Any]]

    @model_validator(mode="after")
    def _rows_fill_the_columns(self) -> PublishedTable:
        if ragged := [row for row in self.rows if len(row) != len(self.columns)]:
            raise ValueError(f"the row {ragged[0]} does not have {len(self.columns)} cells")
        return self

    def frame(self) -> pd.DataFrame:
        return pd.DataFrame(self.rows, columns=self.columns)


class Published(BaseModel):
    source: str
    tables: dict[int | str, PublishedTable]

    def block(self, key: int | str, folded: bool = False) -> Table:
        table = self.tables[key]
        return Table(
            caption=table.caption,
            columns=table.columns,
            rows=table.rows,
            origin="published",
            note=f"{table.note} Source: {self.source}".strip(),
            folded=folded,
        )


@cache
def published(paper: str) -> Published:
    return Published.model_validate(yaml.safe_load((RESOURCES / "published" / f"{paper}.yaml").read_bytes()))
