"""The parts that a location holds: files, pipes and the members of zips."""

import zipfile
from functools import partial
from pathlib import Path, PurePath

from dea_ids.data.files import Listing, Side, assign_sides, choose_data, list_files
from dea_ids.data.listing import STANDARD_INPUT, is_pipe
from dea_ids.data.opening import open_file, reporting_damage
from dea_ids.data.table_file import Part
from dea_ids.errors import InputError
from dea_ids.terminal import printable

ZIP_MAGIC = b"PK\x03\x04"


def list_parts(listing: Listing, side: Side) -> tuple[list[Part], dict[str, str]]:
    """The parts on one side, and what was left out. No file of another side is opened."""
    parts, left_out = [], dict(listing.left_out)
    names = listing.names(side) if listing.has_split else listing.names()
    for name in names:
        found, unread = parts_in(listing.root, name)
        parts += found
        left_out |= unread
    if listing.has_split:
        return parts, left_out
    # The split can lie within a zip.
    sides, outside = assign_sides([part.name for part in parts])
    return [
        part for part in parts if part.name in sides and side in ("all", sides[part.name])
    ], left_out | outside


def parts_in(root: Path, name: str) -> tuple[list[Part], dict[str, str]]:
    """A file, or the members of a zip and those that were left out."""
    path = root / name
    try:
        str(path).encode()
    except UnicodeEncodeError:
        raise InputError(f"The name {printable(str(path))} is not UTF-8. Rename it.") from None
    with path.open("rb") as stream:
        if stream.read(len(ZIP_MAGIC)) != ZIP_MAGIC:
            return [Part(name, path, partial(open_file, path))], {}
    members, unread = _members(path)
    parts = [Part(f"{name}/{each}", path / each, partial(open_file, path, each)) for each in members]
    return parts, {f"{name}/{member}": reason for member, reason in unread.items()}


def part_of(path: Path) -> Part:
    """A single file or a pipe."""
    shown = PurePath("standard input") if str(path) == STANDARD_INPUT else path
    return Part(path.name, shown, partial(open_file, path), is_pipe(path))


def splits_within_zip(location: str) -> bool:
    return bool(list_parts(list_files(location), "test")[0])


def _members(path: Path) -> tuple[list[str], dict[str, str]]:
    with reporting_damage(path), zipfile.ZipFile(path) as archive:
        if "[Content_Types].xml" in archive.namelist() or "mimetype" in archive.namelist():
            raise InputError(f"{path} is a spreadsheet workbook. Save the sheet as 'CSV UTF-8'.")
        if any(member.flag_bits & 1 for member in archive.infolist()):
            raise InputError(f"{path} is encrypted. Unpack it first.")
        members, left_out = choose_data(archive.namelist())
    if not members:
        raise InputError(f"{path} holds no CSV, Parquet or capture file.")
    return members, left_out
