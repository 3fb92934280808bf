"""From a label as it is written to its class and family."""

import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import PurePath

import pyarrow as pa
import pyarrow.compute as pc

from dea_ids.data.columns import BENIGN, FAMILY, LABEL
from dea_ids.data.descriptions import Description, description, name_key
from dea_ids.data.dialect import NUMBER
from dea_ids.errors import InputError, did_you_mean
from dea_ids.terminal import printable

# What file names, and the labels that repackagings make from them, carry around the class.
ENDINGS = re.compile(r"(\.(pcap|pcapng|csv|tsv|txt|parquet|pq|gz|bz2|xz|zst))+$", re.I)
FOLDERS = re.compile(r"^.*(?:^|[_/])(?:train|test)[_/]", re.I)
CAPTURE_SUFFIX = re.compile(r"\d*([_ -](train|test|validation))?( ?\(\d+\))?$", re.I)
BLANK = ("", "NaN", "nan")
MAX_LABELS = 1000


def label_key(label: str) -> str:
    """As `name_key`, but a number keeps its sign and its point: -1 is not 1."""
    return label.strip() if NUMBER.fullmatch(label) else name_key(label)


class Spellings:
    """Labels that differ only in case are one, and are spelled as the first of them was."""

    def __init__(self, earlier: Iterable[str] = ()) -> None:
        self._first = {label.casefold(): label for label in earlier}

    def of(self, label: str) -> str:
        return self._first.setdefault(label.casefold(), label)


class Labels:
    def __init__(self, description: Description, extra: Mapping[str, str]) -> None:
        self._description = description
        self._seen: set[str] = set()
        self._spellings = Spellings(extra.values())
        listed = {label: family for family, labels in description.families.items() for label in labels}
        listed |= {
            label: BENIGN if name_key(family) == name_key(BENIGN) else family
            for label, family in extra.items()
        }
        # Some copies keep only the family as the label.
        self._known = {label_key(family): (family, family) for family in description.families}
        self._known |= {label_key(label): (label, family) for label, family in listed.items()}
        self._known |= {
            label_key(other): (label, listed[label]) for other, label in description.spellings.items()
        }

    def find(self, written: str) -> tuple[str, str] | None:
        """The class and the family, if the label is known."""
        label = re.sub(r"^(-?\d+)[.,]0$", r"\1", written.strip())
        if self._description.open_labels:
            return self._known.get(label_key(label)) or self._own_family(label)
        bare = CAPTURE_SUFFIX.sub("", FOLDERS.sub("", ENDINGS.sub("", label)), count=1)
        return self._known.get(label_key(label)) or self._known.get(label_key(bare))

    def _own_family(self, label: str) -> tuple[str, str]:
        name = self._spellings.of(label)
        return name, name

    def written_in_name(self, path: PurePath) -> str:
        """The label of a file that has no label column: its name, or else its folder's."""
        folders = [name for name in path.parent.parts if name.lower() not in ("train", "test", "validation")]
        folder = folders[-1] if folders else path.name
        return folder if self.find(folder) and not self.find(path.name) else path.name

    def resolve(self, written: str, file: str) -> tuple[str, str]:
        self._seen.add(written)
        if self._description.open_labels and len(self._seen) > MAX_LABELS:
            raise InputError(
                f"{file} brings the number of different labels past {MAX_LABELS:,}. "
                "Check that the label column holds classes, not measurements or identifiers."
            )
        sibling = self._description.sibling
        if found := self.find(written) or (sibling and Labels(description(sibling), {}).find(written)):
            return found
        label = ENDINGS.sub("", written.strip())
        close = did_you_mean(label, [known for known, _ in self._known.values()])
        raise InputError(
            f"{file}: '{printable(label[:80])}' is not a label of {self._description.title}.{close} "
            "Correct the label (or the file's name, if it has no label column), "
            "or give its family under reading.extra_labels in the config."
        )

    def of_cells(self, written: pa.Array, file: str) -> tuple[pa.Array, pa.Array]:
        """The classes and the families; null for a blank cell."""
        return _each(written, lambda label: None if label.strip() in BLANK else self.resolve(label, file))

    def of_verdicts(self, written: pa.Array) -> tuple[pa.Array, pa.Array]:
        """An analyst may name a family that the data set does not have."""
        return _each(written, lambda label: self.find(label) or self._own_family(label))


def _each(written: pa.Array, resolve: Callable[[str], tuple[str, str] | None]) -> tuple[pa.Array, pa.Array]:
    spellings = written.dictionary_encode()
    resolved = [resolve(label) or (None, None) for label in spellings.dictionary.to_pylist()]
    classes, families = (pa.array([each[part] for each in resolved], pa.string()) for part in (0, 1))
    return classes.take(spellings.indices), families.take(spellings.indices)


def spelled_as(rows: pa.Table, earlier: pa.Table) -> pa.Table:
    """The rows, with their classes and families spelled as in rows that were read apart from them."""
    for name in (LABEL, FAMILY):
        spellings, own = Spellings(earlier[name].unique().to_pylist()), rows[name].unique()
        respelled = pa.array(map(spellings.of, own.to_pylist()), pa.string())
        rows = rows.set_column(
            rows.column_names.index(name), name, respelled.take(pc.index_in(rows[name], own))
        )
    return rows


def group_of(description: Description, grouping: str, label: str, family: str) -> str:
    """A row's class under a grouping: `binary`, `family`, `label`, or one that the description names."""
    if family == BENIGN:
        return BENIGN
    if grouping in ("binary", "family", "label"):
        return {"binary": "Attack", "family": family, "label": label}[grouping]
    if grouping not in description.groupings:
        known = ", ".join(["binary", "family", "label", *description.groupings])
        raise InputError(f"{description.title} has no class grouping '{grouping}'. It has: {known}.")
    groups = description.groupings[grouping].items()
    return next((group for group, members in groups if label in members or family in members), label)
