"""What the reader needs from a file of any format."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any, BinaryIO, Protocol

import pyarrow as pa

Chunk = Any
"""Rows that have been found but not parsed: an Arrow array or table, with `len` and `take`."""

HEAD_ROWS = 200


@dataclass(frozen=True)
class Part:
    """A file, or a member of a zip."""

    name: str
    """Relative to the folder that the user named."""
    path: PurePath
    open: Callable[[], AbstractContextManager[BinaryIO]]
    is_pipe: bool = False
    """If so, it can be opened only once, and its rows are wanted as they come."""


class TableFile(Protocol):
    part: Part
    header: tuple[str, ...] | None
    width: int
    form: object
    """Files of equal form have the same header, and can parse each other's rows."""

    def head(self) -> Chunk:
        """The first rows, to recognise the file by."""

    def chunks(self, dropped: Counter[str]) -> Iterator[Chunk]:
        """All data rows, in order. What is not a data row is counted in `dropped`."""

    def parse(
        self,
        chunks: Sequence[Chunk],
        numbers: Collection[int],
        texts: Collection[int],
        missing: Collection[str],
    ) -> dict[int, pa.Array]:
        """The columns at these positions, as float64 and as string. Raises `CellError`."""
