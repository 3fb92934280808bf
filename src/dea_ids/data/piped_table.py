"""A CSV table on standard input. The reader opens a table several times, and a pipe can be read only once."""

import io
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO, cast

from dea_ids.data.csv_file import START_BYTES
from dea_ids.data.dataset import Dataset
from dea_ids.data.listing import STANDARD_INPUT
from dea_ids.data.pipe import Pipe
from dea_ids.data.recognition import Recognised
from dea_ids.data.selection import Selection, select


def is_piped_table(location: str | Path) -> bool:
    """A capture, compressed or not, has control characters among its first bytes."""
    if str(location) != STANDARD_INPUT or sys.stdin is None or sys.stdin.isatty():
        return False
    start = _pipe().peek()[:16]
    return len(start) > 4 and all(byte >= 32 or byte in b"\t\r\n" for byte in start)


def _pipe() -> io.BufferedReader:
    return cast(io.BufferedReader, sys.stdin.buffer)


def open_table_input(location: str | Path, recognise: Callable[[Selection], Recognised]) -> Dataset:
    """Unlabelled. `-` is a table here, where `Dataset` takes it for a capture."""
    selection = select(location)
    if not is_piped_table(location):
        return Dataset.of(selection, recognise(selection))
    start = _pipe().read1(START_BYTES // 2)
    while start.count(b"\n") < 2 and len(start) < START_BYTES and (more := _pipe().read1(START_BYTES)):
        start += more
    first_rows = start[: start.rindex(b"\n") + 1] if start.count(b"\n") >= 2 else start

    def reopen() -> BinaryIO:
        return cast(BinaryIO, Pipe(start, _pipe()) if is_recognised else io.BytesIO(first_rows))

    selection = replace(selection, parts=[replace(selection.parts[0], open=reopen, is_pipe=False)])
    is_recognised = False
    recognised = recognise(selection)
    is_recognised = True
    return Dataset.of(selection, recognised)
