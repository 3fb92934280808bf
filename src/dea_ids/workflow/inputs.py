"""The data behind each role, as a rule needs it: files for the DAG, and a reference for the job."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dea_ids.config.settings import Settings
from dea_ids.data.files import TABLES, Listing, Side, uncompressed_name
from dea_ids.data.listing import is_pipe, list_data
from dea_ids.errors import InputError

DEMO = "results/demo"
DEMO_TARGET = "target/WiFi_and_MQTT/attacks/CSV"
DEMO_PARTS = ("source", f"{DEMO_TARGET}/train", f"{DEMO_TARGET}/test", "second_target")
PLAIN_TABLES = tuple(ending for ending in TABLES if ending != ".zip")
STUDY = "dataset-"
"""Begins the role of each entry of `dataset`."""
BY_ROW = "-by-row"
"""Ends the role of a data set that is split at random, row by row, whatever split it has."""


@dataclass(frozen=True)
class Data:
    files: list[str]
    reference: dict[str, Any]
    """A `DataReference`. It changes whenever one of the files does."""


class Inputs:
    """Roles are `source`, `target`, `second_target`, and `dataset-<name>` for each name in `datasets`."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        named = {
            "source": settings.source,
            "target": settings.target,
            "second_target": settings.second_target,
        }
        datasets = _name_datasets(settings.dataset)
        named |= {STUDY + name: location for name, location in datasets.items()}
        self._locations = {role: location for role, location in named.items() if location}
        if piped := [location for location in self._locations.values() if is_pipe(location)]:
            raise InputError(f"{piped[0]} is a pipe, and a workflow reads its data twice. Name a file.")
        labels = settings.captures.labels
        if labels and not Path(labels).is_file():
            raise InputError(f"{labels}, the labels file under captures.labels, does not exist.")
        self._listings = {role: list_data(location, labels) for role, location in self._locations.items()}
        self.datasets = ["demo"] if settings.is_demo else list(datasets)
        self.is_synthetic = settings.is_demo or any(each.is_synthetic for each in self._listings.values())
        self._refuse_test_files_as_source()

    def has(self, *roles: str) -> bool:
        return self._settings.is_demo or all(role.removesuffix(BY_ROW) in self._listings for role in roles)

    def has_own_split(self, role: str) -> bool:
        if role.endswith(BY_ROW):
            return False
        if self._settings.is_demo:
            return role not in ("source", "second_target")
        return self._listing(role).has_split

    def side(self, role: str, side: Side) -> Data:
        """`train` or `test`: the data's own files where they are apart, else the split rule's."""
        if self.has_own_split(role):
            return self.raw(role, side)
        stored = f"results/split/{role}/{side}.parquet"
        verdicts = self._verdicts(role, side) if side == "train" else {}
        return Data([stored], {"location": stored, "stored": True} | verdicts)

    def raw(self, role: str, side: Side) -> Data:
        """The named files themselves. Without a split of their own, `train` is all of them."""
        role = role.removesuffix(BY_ROW)
        reference = {"side": side, "reading": self._settings.reading.plain()} | self._verdicts(role, side)
        if self._settings.is_demo:
            return _demo(role, side, reference)
        paths = self._listing(role).paths(side)
        # Other data is not read again when the windows' settings change.
        if any(not uncompressed_name(path.name).lower().endswith(PLAIN_TABLES) for path in paths):
            reference["captures"] = self._settings.captures.windowing().plain()
        # Snakemake takes braces for wildcards; the fingerprint covers those files too.
        files = [str(path) for path in paths if not re.search("[{}]", str(path))]
        return Data(
            files, reference | {"location": self._locations[role], "fingerprint": _fingerprint(paths)}
        )

    def _verdicts(self, role: str, side: Side) -> dict[str, Any]:
        """What the target's references hold of the labels file."""
        settings = self._settings
        if role != "target" or not settings.captures.labels:
            return {}
        labels = {
            "path": settings.captures.labels,
            "target": f"{DEMO}/{DEMO_TARGET}" if settings.is_demo else self._locations[role],
            "for_training": side == "train",
            "digest": hashlib.sha256(Path(settings.captures.labels).read_bytes()).hexdigest()[:16],
        }
        captures = settings.captures.windowing().plain()
        return {"labels": labels, "captures": captures, "reading": settings.reading.plain()}

    def _listing(self, role: str) -> Listing:
        if role not in self._listings:
            key = "dataset" if role.startswith(STUDY) else role
            raise InputError(f"This result needs the data '{key}'. Name it, as in --config {key}=FOLDER.")
        return self._listings[role]

    def _refuse_test_files_as_source(self) -> None:
        if not {"source", "target"} <= self._listings.keys():
            return
        target = self._listings["target"]
        tested = {path.resolve() for path in target.paths("test" if target.has_split else "all")}
        for path in self._listings["source"].paths("train"):
            if path.resolve() in tested:
                raise InputError(
                    f"{path} is both in the source and in the target's test data. Keep them apart."
                )


def _fingerprint(paths: list[Path]) -> str:
    """Snakemake alone would miss a file that is replaced by an older one."""
    states = [(str(path), (status := path.stat()).st_size, status.st_mtime_ns) for path in paths]
    return hashlib.sha256(ascii(states).encode()).hexdigest()[:16]


def _demo(role: str, side: Side, reference: dict[str, Any]) -> Data:
    if role in DEMO_PARTS:
        return Data([f"{DEMO}/{role}"], reference | {"location": f"{DEMO}/{role}"})
    folders = [f"{DEMO}/{DEMO_TARGET}/{each}" for each in ("train", "test") if side in ("all", each)]
    location = folders[0] if len(folders) == 1 else f"{DEMO}/{DEMO_TARGET}"
    return Data(folders, reference | {"location": location, "side": "all"})


def _name_datasets(locations: list[str]) -> dict[str, str]:
    """A name for each, from its path, that is safe as a folder and as a wildcard."""
    named: dict[str, str] = {}
    for location in dict.fromkeys(locations):
        words = (re.findall(r"[A-Za-z0-9]+", part.split(".")[0]) for part in reversed(Path(location).parts))
        name = "-".join(next(filter(None, words), ["data"]))
        named[f"{name}-{len(named) + 1}" if name in named else name] = location
    return named
