"""A CSV table on standard input. The reader opens a table several times, and a pipe can be read only once."""

import io
import sys
from pathlib import Path
from typing import Any, BinaryIO, cast

from dea_ids.data.csv_file import START_BYTES
from dea_ids.data.dataset import Dataset
from dea_ids.data.files import Listing, Side
from dea_ids.data.listing import STANDARD_INPUT
from dea_ids.data.table_file import Part


def is_piped_table(location: str | Path) -> bool:
    """A capture, compressed or not, has control characters among its first bytes."""
    if str(location) != STANDARD_INPUT or sys.stdin is None or sys.stdin.isatty():
        return False
    start = _pipe().peek()[:16]
    return len(start) > 4 and all(byte >= 32 or byte in b"\t\r\n" for byte in start)


def _pipe() -> io.BufferedReader:
    return cast(io.BufferedReader, sys.stdin.buffer)


class _Replay(io.RawIOBase):
    """The first rows, which recognising the table needs, and then the pipe as its bytes arrive."""

    def __init__(self, start: bytes) -> None:
        self._start = io.BytesIO(start)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return self._start.readinto(buffer) or _pipe().readinto1(buffer)


class TableInput(Dataset):
    """Unlabelled. `-` is a table here, where `Dataset` takes it for a capture."""

    def __init__(self, location: str | Path) -> None:
        self._is_piped, self._is_recognised = is_piped_table(location), False
        super().__init__(location, labelled=False)
        self._is_recognised = True

    @property
    def is_live(self) -> bool:
        return self._is_piped

    def _list(self, location: str | Path | Listing, side: Side, labels_file: Path | None) -> list[Part]:
        parts = super()._list(location, side, labels_file)
        if not self._is_piped:
            return parts
        start = _pipe().read1(START_BYTES // 2)
        while not (start.endswith(b"\n") and start.count(b"\n") >= 2) and len(start) < START_BYTES:
            if not (line := _pipe().readline(START_BYTES)):
                break
            start += line

        def reopen() -> BinaryIO:
            return cast(BinaryIO, _Replay(start) if self._is_recognised else io.BytesIO(start))

        return [Part(parts[0].name, parts[0].path, reopen)]
