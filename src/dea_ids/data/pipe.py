"""A pipe whose first bytes have been taken, and that Ctrl-C can always interrupt."""

import io
import select
from typing import Any

WAKE_SECONDS = 0.2
"""A signal that comes just before a blocking read is not handled until that read returns."""


class Pipe(io.RawIOBase):
    """`start`, and then the bytes of `source` as they arrive. `source` must hold none in its buffer."""

    def __init__(self, start: bytes, source: io.BufferedReader) -> None:
        self._start, self._source = io.BytesIO(start), source

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._source.fileno()

    def readinto(self, buffer: Any) -> int:
        if count := self._start.readinto(buffer):
            return count
        while not select.select([self], [], [], WAKE_SECONDS)[0]:
            pass
        return self._source.raw.readinto(buffer) or 0
