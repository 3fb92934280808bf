"""Which data set some files are: by their columns, then their values, then their labels."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import numpy as np
import pyarrow as pa

from dea_ids.config.captures import Windowing
from dea_ids.config.reading import Reading
from dea_ids.data.capture_file import Recording
from dea_ids.data.cells import CellError
from dea_ids.data.descriptions import Check, Description, descriptions, name_key
from dea_ids.data.labels import Labels
from dea_ids.data.own_table import describe_own_table, is_index_column
from dea_ids.data.table_file import Chunk, TableFile
from dea_ids.errors import InputError, did_you_mean, some_of

LEAST_KNOWN_COLUMNS, LEAST_KNOWN_SHARE = 5, 0.6
TOLERANCE = 1e-6
FILES_COMPARED = 8
"""Files that are tried against every description; the others only against the one chosen."""
FILES_CHECKED_AT_ONCE = 32


@dataclass(frozen=True)
class Binding:
    """Where a description's columns are in one file."""

    positions: dict[str, int]
    label: int | None
    unknown: tuple[str, ...]
    repeated: tuple[str, ...]


@dataclass
class Recognised:
    """Open files, and the description that they were found to have."""

    description: Description
    files: Sequence[TableFile]
    bindings: list[Binding]
    windowing: Windowing | None = None
    """How the windows were made, for captures and for the tables that `extract` writes."""
    recording: Recording | None = None

    def __post_init__(self) -> None:
        known = self.description.layout.columns
        present = [binding.positions.keys() for binding in self.bindings]
        in_some, in_all = set().union(*present), set(present[0]).intersection(*present)
        self.features = [column for column in known if column.name in in_some and not column.identifier]
        self.identifiers = [column for column in known if column.name in in_all and column.identifier]
        self.unknown_columns = sorted({name for binding in self.bindings for name in binding.unknown})
        for file, names in zip(self.files, present, strict=True):
            if lacking := [column.name for column in self.features if column.name not in names]:
                raise InputError(
                    f"{file.part.path} lacks columns that the other files have: {some_of(lacking)}. "
                    "Use files of one release, with the same columns."
                )


def bind(description: Description, file: TableFile) -> Binding | None:
    """None if the header is not that of the description."""
    layout = description.layout
    implied = (*layout.by_name, *layout.headerless_tail) if layout.headerless_tail else ()
    header = file.header or implied[: max(file.width, len(layout.columns) + 1)]
    if len(header) != file.width:
        return None
    keys = [name_key(name) for name in header]
    label_keys = [name_key(name) for name in description.label_columns]
    never_read = {*label_keys, *map(name_key, layout.ignored)}
    positions: dict[str, int] = {}
    unknown, repeated = [], []
    for position, (name, key) in enumerate(zip(header, keys, strict=True)):
        column = layout.by_key.get(key)
        if column and column.name not in positions:
            positions[column.name] = position
        elif column and name_key(f"{name}.1") not in never_read:
            repeated.append(name)
        elif not column and key not in never_read and not is_index_column(name):
            unknown.append(name)
    enough = max(
        min(LEAST_KNOWN_COLUMNS, len(layout.columns)), LEAST_KNOWN_SHARE * (len(positions) + len(unknown))
    )
    if len(positions) < enough or not all(name_key(name) in keys for name in description.requires):
        return None
    label = next((keys.index(key) for key in label_keys if key in keys), None)
    return Binding(positions, label, tuple(unknown), tuple(repeated))


def spread_over[File](files: Sequence[File]) -> list[File]:
    """Those that decide which data set the files are."""
    return list(files[:: -(-len(files) // FILES_COMPARED)])


def recognise(files: Sequence[TableFile], reading: Reading) -> tuple[Description, list[Binding]]:
    compared = [(file, file.head()) for file in spread_over(files)]
    description = _best_description(compared, reading)
    if not description:
        description = describe_own_table(compared, reading)
        _check_identifiers(files[0], reading.identifiers)
    return description, bind_all(description, files)


def _check_identifiers(file: TableFile, identifiers: Sequence[str]) -> None:
    """A misspelt one would leave its column among the features."""
    header = file.header or ()
    for name in identifiers:
        if name_key(name) not in map(name_key, header):
            raise InputError(
                f"{file.part.path} has no column '{name}' (reading.identifiers).{did_you_mean(name, header)}"
            )


def bind_all(description: Description, files: Sequence[TableFile]) -> list[Binding]:
    bindings = []
    for _, group in groupby(files, lambda file: file.form):
        alike = list(group)
        path, binding = alike[0].part.path, bind(description, alike[0])
        if binding is None:
            raise InputError(
                f"{path} does not have the columns of {description.title}, as "
                f"{files[0].part.name} does. Move it away, or name the data with a glob that leaves it out."
            )
        if binding.repeated:
            raise InputError(f"{path} has the column '{binding.repeated[0]}' twice. Remove one.")
        for start in range(0, len(alike) if description.layout.checks else 0, FILES_CHECKED_AT_ONCE):
            _check_values(description, binding, alike[start : start + FILES_CHECKED_AT_ONCE])
        bindings += [binding] * len(alike)
    return bindings


def _check_values(description: Description, binding: Binding, alike: Sequence[TableFile]) -> None:
    """The first rows of all at once, and file by file only if something is amiss."""
    heads = [file.head() for file in alike]
    with suppress(CellError, InputError):
        if not _first_violation(description, binding, alike[0], heads):
            return
    for file, head in zip(alike, heads, strict=True):
        if failure := _failed_check(description, binding, file, head):
            raise InputError(
                f"{file.part.path} has the column names of {description.title}, but not its values: "
                f"{failure}. It is another release, or it was rescaled. Use unchanged files of one release."
            )


def _best_description(compared: Sequence[tuple[TableFile, Chunk]], reading: Reading) -> Description | None:
    ranked = []
    for description in descriptions():
        bound = [(binding, *each) for each in compared if (binding := bind(description, each[0]))]
        if not bound:
            continue
        expected = set(description.layout.by_name) - set(description.lacks)
        rank = (
            len(bound),
            sum(not _failed_check(description, *each) for each in bound),
            len(description.requires),
            sum(_known_labels(description, reading, *each) for each in bound),
            sum(len(expected & set(binding.positions)) for binding, _, _ in bound),
            len(set(map(name_key, expected)) & set(map(name_key, compared[0][0].header or ()))),
            -len(expected),
        )
        ranked.append((rank, description))
    if not ranked:
        return None
    best = max(ranked, key=lambda entry: entry[0])[1]
    # A known header with the user's own label column is the user's own table.
    own_label = name_key(reading.label_column or "")
    in_header = own_label and own_label in map(name_key, compared[0][0].header or ())
    return None if in_header and own_label not in map(name_key, best.label_columns) else best


def _known_labels(
    description: Description, reading: Reading, binding: Binding, file: TableFile, head: Chunk
) -> float:
    """The share of the first rows' labels that the description knows."""
    labels = Labels(description, reading.extra_labels)
    if binding.label is None:
        written = [labels.written_in_name(Path(file.part.path).absolute())] * description.labels_from_names
    else:
        try:
            written = file.parse([head], (), [binding.label], ())[binding.label].unique().to_pylist()
        except CellError:
            return 0
    return sum(labels.find(label) is not None for label in written) / max(1, len(written))


def _failed_check(description: Description, binding: Binding, file: TableFile, head: Chunk) -> str | None:
    try:
        return _first_violation(description, binding, file, [head])
    except CellError:
        return None  # Reading the row reports it, with its place.


def _first_violation(
    description: Description, binding: Binding, file: TableFile, heads: Sequence[Chunk]
) -> str | None:
    at = binding.positions
    checks = [check for check in description.layout.checks if {check.column, check.equals} <= {*at, None}]
    needed = {at[name] for check in checks for name in (check.column, check.equals) if name}
    if not needed:
        return None
    columns = file.parse(heads, needed, (), description.layout.missing)
    for check in checks:
        other = columns[at[check.equals]] if check.equals else None
        if failure := _violation(check, columns[at[check.column]], other):
            return failure
    return None


def _violation(check: Check, column: pa.Array, other: pa.Array | None) -> str | None:
    values = column.to_numpy(zero_copy_only=False)
    values = np.where(np.isfinite(values), values, np.nan)
    broken = {}
    if check.min is not None:
        broken[f"below {check.min:g}"] = values < check.min - TOLERANCE
    if check.max is not None:
        broken[f"above {check.max:g}"] = values > check.max + TOLERANCE
    if check.whole:
        broken["not whole"] = np.abs(values - np.round(values)) > TOLERANCE
    if other is not None:
        difference = np.abs(values - other.to_numpy(zero_copy_only=False))
        broken[f"not equal to '{check.equals}'"] = difference > 1e-3 * np.abs(values) + TOLERANCE
    for problem, rows in broken.items():
        if rows.any():
            return f"'{check.column}' is {values[rows.argmax()]:g}, which is {problem}"
    return None
