"""Data sets as descriptions: the YAML files in resources/layouts/ and resources/datasets/."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from typing import Any

import yaml

from dea_ids.paths import RESOURCES


@lru_cache(maxsize=1 << 14)
def name_key(name: str) -> str:
    """Names match whatever their case, padding, punctuation and Unicode form."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", name)).casefold() or name.strip()


@dataclass(frozen=True)
class Column:
    name: str
    quantity: str
    """Columns of two layouts are common if their quantities are equal."""
    means: str = ""
    aliases: tuple[str, ...] = ()
    text: bool = False
    identifier: bool = False
    """An address, a port, a time or the like: read only on request."""


@dataclass(frozen=True)
class Check:
    """A property of the values that defines a layout."""

    column: str
    min: float | None = None
    max: float | None = None
    whole: bool = False
    equals: str | None = None


@dataclass(frozen=True)
class Layout:
    """A set of columns and what they mean."""

    name: str
    title: str
    columns: tuple[Column, ...]
    checks: tuple[Check, ...] = ()
    ignored: tuple[str, ...] = ()
    """Columns that are known and never read."""
    missing: tuple[str, ...] = ()
    """What stands for a missing number, besides a blank and NaN."""
    headerless_tail: tuple[str, ...] = ()
    """If set, a file without a header holds the columns in their order, and then these."""

    @cached_property
    def by_key(self) -> dict[str, Column]:
        return {name_key(name): column for column in self.columns for name in (column.name, *column.aliases)}

    @cached_property
    def by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}


@dataclass(frozen=True)
class Description:
    name: str
    title: str
    layout: Layout
    families: dict[str, list[str]]
    """The classes of each family."""
    label_columns: tuple[str, ...] = ("label",)
    """The first of these that a file has holds its labels; the others are never features."""
    labels_from_names: bool = False
    """Whether a file without a label column takes its label from its name or its folder's."""
    open_labels: bool = False
    """Whether a label that is not listed is an attack family of its own."""
    spellings: dict[str, str] = field(default_factory=dict)
    groupings: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    """Other ways to group classes, by name: each group lists classes or families."""
    ordered: bool = False
    """Whether a file's rows are in capture order."""
    lacks: tuple[str, ...] = ()
    """Columns of the layout that this data set does not have."""
    requires: tuple[str, ...] = ()
    """Columns without which a file is not this data set."""
    sibling: str | None = None
    """A data set that a benign start cannot be told from. Its labels are accepted too."""


def _read(kind: str, name: str) -> dict[str, Any]:
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    document = yaml.load((RESOURCES / kind / f"{name}.yaml").read_bytes(), loader)
    if parent := document.pop("extends", None):
        inherited = _read(kind, parent)
        if kind == "layouts":
            document["columns"] = inherited["columns"] | document.get("columns", {})
        return inherited | document
    return {"origin": name} | document


def _frozen(entries: dict[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in entries.items()}


@cache
def layout(name: str) -> Layout:
    document = _read("layouts", name)
    origin = document.pop("origin")
    columns = [
        Column(**{"name": column, "quantity": f"{origin}: {column}"} | _frozen(entries or {}))
        for column, entries in document["columns"].items()
    ]
    checks = [Check(**entries) for entries in document.get("checks", [])]
    return Layout(name=name, **_frozen(document | {"columns": columns, "checks": checks}))


@cache
def description(name: str) -> Description:
    document = _read("datasets", name)
    del document["origin"]
    return Description(name=name, **_frozen(document | {"layout": layout(document["layout"])}))


def descriptions() -> list[Description]:
    names = sorted(path.stem for path in (RESOURCES / "datasets").glob("*.yaml"))
    return [description(name) for name in names]
