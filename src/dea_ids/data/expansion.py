"""A limit on how far compressed input may expand, so that a small file cannot take hours to read."""

import io
from typing import Any, BinaryIO

from dea_ids.errors import InputError

MAX_EXPANSION = 1000
MAX_DEFLATE_EXPANSION = 400
"""For gzip and zip, which reach about 1,030 on one repeated byte and 300 on one repeated row."""
FREE_BYTES = 1 << 25
"""How far a stretch of the input may overrun the limit. Ordinary input before it earns no more."""
STEP_BYTES = 1 << 14


class Metered(io.RawIOBase):
    """Counts the bytes that are read. Small steps keep a decompressor from reading far ahead."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        self.count = 0

    def readinto(self, buffer: Any) -> int:
        data = self._stream.read1(min(len(buffer), STEP_BYTES))  # type: ignore[attr-defined]
        buffer[: len(data)] = data
        self.count += len(data)
        return len(data)

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return self._stream.seekable()

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        return self._stream.seek(offset, whence)

    def fileno(self) -> int:
        return self._stream.fileno()


class Limited(Metered):
    """Decompressed bytes, refused once they are out of all proportion to those of `source`."""

    def __init__(self, stream: BinaryIO, source: Metered, name: str, most: int) -> None:
        super().__init__(stream)
        self._source, self._name, self._most = source, name, most
        self._least_excess = 0

    def readinto(self, buffer: Any) -> int:
        excess = self.count - self._most * self._source.count
        self._least_excess = min(self._least_excess, excess)
        if excess - self._least_excess > FREE_BYTES:
            raise InputError(
                f"{self._name} expands to over {self._most:,} times its size, which real traffic hardly "
                "does. If you trust it, unpack it first."
            )
        return super().readinto(buffer)
