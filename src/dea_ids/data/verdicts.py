"""The labels file: an analyst's verdicts, by row or by time range."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from difflib import get_close_matches
from functools import cache
from pathlib import Path, PurePath

from dea_ids.data.cells import CellError
from dea_ids.data.columns import BENIGN
from dea_ids.data.descriptions import name_key
from dea_ids.data.files import Listing
from dea_ids.data.folder_labels import sounds_benign
from dea_ids.data.opening import open_table
from dea_ids.data.parts import part_of
from dea_ids.errors import InputError, some_of
from dea_ids.terminal import printable
lazy from dea_ids.spreadsheet import GUARD

ATTACK = "Attack"
LATEST_TIME = 1e11
SPREADSHEET_DAYS = (36_526, 73_050)
"""The years 2000 to 2099, as a spreadsheet counts days."""
GROUPED_ROW = re.compile(r"[1-9]\d{0,2}([.,'\s]\d{3}){1,4}")
TIME_ADVICE = "Write Unix seconds, or as in 2025-03-01T14:30:00+01:00"
HEADINGS = {
    "label": ("verdict", "label"),
    "file": ("file",),
    "host": ("host",),
    "first_row": ("firstrow", "row"),
    "last_row": ("lastrow",),
    "start_time": ("starttime", "start", "from"),
    "end_time": ("endtime", "end", "to"),
}
"""The names that each column may have, as keys, the preferred first."""
ANSWERS = {
    **dict.fromkeys(("falsepositive", "falsealarm", "fp", "false", "no", "ok", "harmless"), BENIGN),
    **dict.fromkeys(("truepositive", "tp", "true", "yes", "1", "attack", "malicious"), ATTACK),
    **dict.fromkeys(("", "?", "-", "nan", "na", "unsure", "unknown", "skip"), None),
}


@dataclass(frozen=True)
class Verdict:
    number: int
    """Of its data row in the labels file, from 1."""
    label: str
    file: Path | None
    """Resolved. None stands for every file of the target."""
    rows: tuple[int, int] | None
    times: tuple[float, float] | None
    host: str


@dataclass(frozen=True)
class Verdicts:
    path: Path
    entries: list[Verdict]
    outside: list[Path]
    """The files with verdicts that are no part of the target."""


def read_verdicts(path: Path, target: Listing, benign_labels: Sequence[str]) -> Verdicts:
    """A row without a label has no verdict yet. No file of the target is opened."""
    known = [file.resolve() for file in target.paths()]

    @cache
    def locate(written: str) -> Path:
        # A workflow may run in another folder than the one in which the paths were typed.
        return _locate(written, (Path(), path.parent, target.root, *path.parents[1:]), known)

    entries = []
    for number, cells in enumerate(read_rows(path), 1):
        try:
            if label := _label(cells["label"], benign_labels):
                file = locate(cells["file"]) if cells["file"] else None
                rows, times = _span(cells, "first_row", "last_row"), _span(cells, "start_time", "end_time")
                if not times and not (rows and (file or len(known) == 1)):
                    raise ValueError("it needs a file and a row, or a start_time and an end_time")
                if times and not rows and SPREADSHEET_DAYS[0] < times[0] <= times[1] < SPREADSHEET_DAYS[1]:
                    raise ValueError(f"{cells['start_time']} looks like a spreadsheet's date. {TIME_ADVICE}")
                whole_rows = (int(rows[0]), int(rows[1])) if rows else None
                entries.append(Verdict(number, label, file, whole_rows, times, cells["host"]))
        except ValueError as error:
            raise InputError(f"{path}, data row {number}: {printable(str(error))}.") from None
    named = dict.fromkeys(_on_disk(each.file) for each in entries if each.file)
    return Verdicts(path, entries, [file for file in named if file and file not in known])


def read_rows(path: Path) -> Iterator[dict[str, str]]:
    table = open_table(part_of(path))
    keys = [name_key(name) for name in table.header or ()]
    at = {
        column: keys.index(key)
        for column, names in HEADINGS.items()
        for key in reversed(names)
        if key in keys
    }
    if "label" not in at or not {"first_row", "start_time"} & at.keys():
        raise InputError(
            f"{path} is not a labels file (its columns: {some_of(table.header or ['none'])}). "
            "It needs 'label', and either 'file' and 'row' or 'start_time' and 'end_time'."
        )
    done = 0
    for chunk in table.chunks(Counter()):
        try:
            cells = table.parse([chunk], (), set(at.values()), ())
        except CellError as error:
            raise InputError(f"{path}: data row {done + error.index + 1} {error.problem}.") from None
        done += len(chunk)
        for values in zip(*(cells[position].to_pylist() for position in at.values()), strict=True):
            yield dict.fromkeys(HEADINGS, "") | {
                column: GUARD.sub("", value) for column, value in zip(at, values, strict=True)
            }


def _label(written: str, benign_labels: Sequence[str]) -> str | None:
    written = re.sub(r"^(\d+)[.,]0$", r"\1", written)
    if sounds_benign(written, benign_labels):
        return BENIGN
    for word in ("benign", "normal"):
        if written[:1].lower() == word[0] and get_close_matches(written.lower(), [word], cutoff=0.8):
            raise ValueError(f"'{written}' would be an attack family. If you mean '{word}', correct it")
    return ANSWERS.get(name_key(written), written)


def _span(cells: dict[str, str], first: str, last: str) -> tuple[float, float] | None:
    is_time = first == "start_time"
    if not cells[first] and not cells[last]:
        return None
    if not cells[first] or (is_time and not cells[last]):
        raise ValueError(f"it needs both {first} and {last}")
    read = _time if is_time else _row
    span = read(cells[first]), read(cells[last] or cells[first])
    if span[1] < span[0]:
        raise ValueError(f"{last} is before {first}")
    return span


def _row(written: str) -> float:
    if GROUPED_ROW.fullmatch(written):
        if re.fullmatch(r"\d+[.,]000", written):
            raise ValueError(f"'{written}' could be a decimal or thousands. Write the row in digits alone")
        written = re.sub(r"\D", "", written)
    if not (whole := re.fullmatch(r"(\d{1,15})([.,]0*)?", written)):
        raise ValueError(f"'{written[:40]}' is not the number of a row")
    return float(whole[1])


def _time(written: str) -> float:
    if re.fullmatch(r"\d+([.,]\d*)?([eE][-+]?\d\d?)?", written):
        if (seconds := float(written.replace(",", "."))) > LATEST_TIME:
            raise ValueError(
                f"{written[:40]} is too large for Unix seconds. Is it in milliseconds? Divide it"
            )
        return seconds
    try:
        moment = datetime.fromisoformat(written)
    except ValueError:
        raise ValueError(f"'{written[:40]}' is not a time. {TIME_ADVICE}") from None
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()


def _on_disk(path: Path) -> Path | None:
    """The file itself, or the zip that it is in."""
    return next((each for each in (path, *path.parents) if each.is_file()), None)


def _locate(written: str, folders: Sequence[Path], known: Sequence[Path]) -> Path:
    for folder in folders:
        if _on_disk(candidate := folder / Path(written).expanduser()):
            return candidate.resolve()
    parts = PurePath(written).parts
    matches = [path for path in known if path.parts[-len(parts) :] == parts]
    if len(matches) != 1:
        problem = "is the name of several files of the target" if matches else "is not found"
        raise ValueError(f"'{written}' {problem}. Write its whole path")
    return matches[0]
