"""Which files a path names, and which side of the split each is on. Only names are looked at."""

import glob
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import Literal

from dea_ids.errors import InputError

Side = Literal["all", "train", "test"]

SYNTHETIC_MARKER = ".synthetic"
COMPRESSIONS = (".gz", ".bz2", ".xz", ".zst")
TABLES = (".csv", ".tsv", ".parquet", ".pq", ".zip")
CAPTURE_NAME = re.compile(r"\.(pcap|pcapng|cap)\d*$")
SIDE_WORDS = {
    "train": "train",
    "training": "train",
    "test": "test",
    "testing": "test",
    "validation": "validation",
    "valid": "validation",
    "val": "validation",
}


@dataclass(frozen=True)
class Listing:
    """The data files under a root, as relative names, with the side that their names put them on."""

    root: Path
    sides: dict[str, str]
    left_out: dict[str, str] = field(default_factory=dict)
    """Files that are not read, each with the reason."""

    @property
    def has_split(self) -> bool:
        return "test" in self.sides.values()

    @property
    def is_synthetic(self) -> bool:
        folders = {name.rpartition("/")[0] for name in self.sides}
        return any((self.root / folder / SYNTHETIC_MARKER).exists() for folder in folders)

    def names(self, side: Side = "all") -> list[str]:
        return [name for name, its_side in self.sides.items() if side in ("all", its_side)]

    def paths(self, side: Side = "all") -> list[Path]:
        return [self.root / name for name in self.names(side)]


def list_files(location: str | Path) -> Listing:
    """The data in a file, a folder or a glob."""
    path = Path(location).expanduser()
    if path.is_dir():
        root, found = path, list(_walk(path))
    elif path.exists():
        return Listing(path.parent, {path.name: "train"})
    else:
        # The folders that exist are no pattern, whatever their names hold.
        base = next(folder for folder in path.parents if folder.is_dir())
        pattern = str(path.relative_to(base))
        matches = [base / match for match in glob.glob(pattern, root_dir=base, recursive=True)]  # noqa: PTH207
        if not matches:
            raise InputError(f"{location} does not exist. Name a file, a folder or a glob.")
        root = Path(os.path.commonpath([match.parent for match in matches]))
        found = [file for match in matches for file in (_walk(match) if match.is_dir() else [match])]
    names, left_out = choose_data(file.relative_to(root).as_posix() for file in found)
    if not names:
        raise InputError(
            f"{location} holds no CSV, Parquet, zip or capture file. Unpack any tar archive first."
        )
    sides, outside = assign_sides(names)
    return Listing(root, sides, left_out | outside)


def _walk(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise error

    seen = set()
    for parent, folders, files in os.walk(folder, followlinks=True, onerror=refuse):
        if (real := Path(parent).resolve()) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not _is_clutter(name))
        yield from (Path(parent, name) for name in files)


def _is_clutter(name: str) -> bool:
    return name.startswith((".", "~$", "__MACOSX"))


def uncompressed_name(name: str) -> str:
    return name[: name.rindex(".")] if name.lower().endswith(COMPRESSIONS) else name


def is_capture_name(name: str) -> bool:
    return bool(CAPTURE_NAME.search(uncompressed_name(name).lower()))


def choose_data(candidates: Iterable[str]) -> tuple[list[str], dict[str, str]]:
    """The names to read, and those left out because they would give the same traffic twice."""
    names = [name for name in set(candidates) if not any(map(_is_clutter, PurePath(name).parts))]
    names.sort(key=lambda name: (uncompressed_name(name).casefold(), name))
    tables = [name for name in names if uncompressed_name(name).lower().endswith(TABLES)]
    captures = [name for name in names if is_capture_name(name)]
    if not tables:
        texts = [name for name in names if uncompressed_name(name).lower().endswith(".txt")]
        return captures or [name for name in texts if not re.search("readme|licen[cs]e", name, re.I)], {}

    left_out = dict.fromkeys(captures, "a capture beside tables")
    present = {str(path) for name in tables for path in (PurePath(name), *PurePath(name).parents)}
    for name in tables:
        unpacked = (
            [name[:-4], name[:-4] + ".csv"] if name.lower().endswith(".zip") else [uncompressed_name(name)]
        )
        if any(other != name and other in present for other in unpacked):
            left_out[name] = "its unpacked copy is read"
    # The revised CICIoT2023 comes both merged and as a folder a class.
    if any(re.fullmatch(r"merged\d+\.csv.*", PurePath(name).name.lower()) for name in tables):
        left_out |= {name: "the merged files hold the same traffic" for name in tables if ".pcap.csv" in name}
    return [name for name in tables if name not in left_out], left_out


def assign_sides(names: Sequence[str]) -> tuple[dict[str, str], dict[str, str]]:
    """Each name's side, and the names outside the split. Without a split, everything is `train`."""
    marks = {name: _marked_side(name) for name in names}
    if "train" not in marks.values() and any(_folder_side(name) == "test" for name in names):
        marks = {name: _folder_side(name) or "train" for name in names}
    if not {"train", "test"} <= set(marks.values()):
        return dict.fromkeys(names, "train"), {}
    sides = {name: side for name, side in marks.items() if side}
    return sides, {name: "outside the train/test split" for name in names if name not in sides}


def _folder_side(name: str) -> str | None:
    folders = (SIDE_WORDS.get(folder.lower()) for folder in reversed(PurePath(name).parent.parts))
    return next(filter(None, folders), None)


def _marked_side(name: str) -> str | None:
    words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", PurePath(name).name)
    in_name = {SIDE_WORDS[word.lower()] for word in words if word.lower() in SIDE_WORDS}
    return _folder_side(name) or (in_name.pop() if len(in_name) == 1 else None)
