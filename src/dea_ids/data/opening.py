"""Open files by their content, through compression and zip."""

import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO, cast

import pyarrow as pa
from xopen import xopen

from dea_ids.data import parquet_file
from dea_ids.data.csv_file import START_BYTES, CsvFile
from dea_ids.data.files import Listing, Side, assign_sides, choose_data, list_files
from dea_ids.data.table_file import Part, TableFile
from dea_ids.errors import InputError

ZIP_MAGIC = b"PK\x03\x04"
DAMAGE = (EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, NotImplementedError, pa.ArrowInvalid)


def list_parts(listing: Listing, side: Side) -> tuple[list[Part], dict[str, str]]:
    """The parts on one side, and what was left out. No file of another side is opened."""
    parts, left_out = [], dict(listing.left_out)
    names = listing.names(side) if listing.has_split else listing.names()
    for name in names:
        path = listing.root / name
        with path.open("rb") as stream:
            is_zip = stream.read(len(ZIP_MAGIC)) == ZIP_MAGIC
        if not is_zip:
            parts.append(Part(name, path, partial(open_file, path)))
            continue
        members, unread = _members(path)
        parts += [Part(f"{name}/{each}", path / each, partial(open_file, path, each)) for each in members]
        left_out |= {f"{name}/{member}": reason for member, reason in unread.items()}
    if listing.has_split:
        return parts, left_out
    # The split can lie within a zip.
    sides, outside = assign_sides([part.name for part in parts])
    return [
        part for part in parts if part.name in sides and side in ("all", sides[part.name])
    ], left_out | outside


def splits_within_zip(location: str) -> bool:
    return bool(list_parts(list_files(location), "test")[0])


def open_table(part: Part) -> TableFile:
    with part.open() as stream:
        start = stream.read(START_BYTES)
    if start.startswith(parquet_file.MAGIC):
        return parquet_file.ParquetFile(part)
    return CsvFile(part, start)


def _members(path: Path) -> tuple[list[str], dict[str, str]]:
    with _reporting_damage(path), zipfile.ZipFile(path) as archive:
        if "[Content_Types].xml" in archive.namelist() or "mimetype" in archive.namelist():
            raise InputError(f"{path} is a spreadsheet workbook. Save the sheet as 'CSV UTF-8'.")
        if any(member.flag_bits & 1 for member in archive.infolist()):
            raise InputError(f"{path} is encrypted. Unpack it first.")
        members, left_out = choose_data(archive.namelist())
    if not members:
        raise InputError(f"{path} holds no CSV, Parquet or capture file.")
    return members, left_out


@contextmanager
def open_file(path: Path, member: str | None = None) -> Iterator[BinaryIO]:
    """The decompressed bytes of a file, or of a member of a zip."""
    with _reporting_damage(path), ExitStack() as stack:
        stream = stack.enter_context(path.open("rb"))
        if member:
            archive = stack.enter_context(zipfile.ZipFile(stream))
            stream = stack.enter_context(archive.open(member))  # type: ignore[arg-type]
        yield cast(BinaryIO, stack.enter_context(xopen(stream, "rb", threads=0)))


@contextmanager
def _reporting_damage(path: Path) -> Iterator[None]:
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
