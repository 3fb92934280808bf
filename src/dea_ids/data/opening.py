"""Open files by their content, through compression and zip."""

import gzip
import io
import lzma
import sys
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, BinaryIO, cast

import pyarrow as pa
from xopen import xopen

from dea_ids.data import parquet_file
from dea_ids.data.csv_file import MAX_LINE_BYTES, START_BYTES, CsvFile
from dea_ids.data.expansion import MAX_DEFLATE_EXPANSION, MAX_EXPANSION, Limited, Metered
from dea_ids.data.files import is_capture_name
from dea_ids.data.listing import STANDARD_INPUT
from dea_ids.data.pipe import Pipe
from dea_ids.data.table_file import Part, TableFile
from dea_ids.errors import InputError
from dea_ids.traffic.capture import MAGIC_BYTES, is_capture

COMPRESSIONS = {b"\x1f\x8b": "gz", b"BZh": "bz2", b"\xfd7zXZ": "xz", b"\x28\xb5\x2f\xfd": "zst"}
GZIP_BITS = 31
DAMAGE = (EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, NotImplementedError, pa.ArrowInvalid)


def holds_capture(part: Part) -> bool:
    """Only captures are read from pipes."""
    if part.is_pipe:
        return True
    with part.open() as stream:
        try:
            return is_capture(stream.read(MAGIC_BYTES)) or is_capture_name(part.name)
        except EOFError:
            return is_capture_name(part.name)


def open_table(part: Part) -> TableFile:
    with part.open() as stream:
        start = stream.read(START_BYTES)
        if not start.startswith(parquet_file.MAGIC):
            # A wide table's header and first row may be longer.
            is_enough = start.count(b"\n") > 2
            return CsvFile(part, start if is_enough else start + stream.read(2 * MAX_LINE_BYTES))
    return parquet_file.ParquetFile(part)


@contextmanager
def open_file(path: Path, member: str | None = None) -> Iterator[BinaryIO]:
    """The decompressed bytes of a file, or of a member of a zip."""
    with reporting_damage(path), ExitStack() as stack:
        file = _standard_input() if str(path) == STANDARD_INPUT else stack.enter_context(path.open("rb"))
        if not file.seekable():
            file = io.BufferedReader(Pipe(file.read1(), file))
        start = file.peek()
        compression = next((name for magic, name in COMPRESSIONS.items() if start.startswith(magic)), None)
        if not member and not compression:
            yield file
            return
        source = Metered(file)
        stream: Any
        if member:
            archive = stack.enter_context(zipfile.ZipFile(io.BufferedReader(source)))
            stream = xopen(stack.enter_context(archive.open(member)), "rb", threads=0)
        elif compression == "gz" and is_capture(zlib.decompressobj(GZIP_BITS).decompress(start, MAGIC_BYTES)):
            # The faster decompressor would drop the last packets before a cut.
            stream = gzip.open(source)  # noqa: SIM115
        else:
            stream = xopen(cast(BinaryIO, source), "rb", threads=0, format=compression)
        most = MAX_DEFLATE_EXPANSION if member or compression == "gz" else MAX_EXPANSION
        yield io.BufferedReader(Limited(stack.enter_context(stream), source, str(path), most))


def _standard_input() -> io.BufferedReader:
    if sys.stdin is None or sys.stdin.isatty():
        raise InputError("Nothing is piped in. Try: tcpdump -U -w - | dea-ids ...")
    return cast(io.BufferedReader, sys.stdin.buffer)


@contextmanager
def reporting_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        # The faster decompressors that xopen picks each have an error class of their own.
        from_codec = type(error).__module__.split(".")[0] in (
            "isal",
            "igzip_lib",
            "zlib_ng",
            "backports",
            "_zstd",
        )
        if isinstance(error, DAMAGE) or from_codec or (isinstance(error, OSError) and error.errno is None):
            raise InputError(f"{path} is damaged or incomplete ({error}). Download it again.") from None
        raise
