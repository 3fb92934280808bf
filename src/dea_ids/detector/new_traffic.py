"""New tables or captures, as the windows that a detector reads. What it cannot read is refused."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path, PurePath

import pyarrow as pa
import pyarrow.compute as pc

from dea_ids.data.capture_file import ROTATION_SECONDS
from dea_ids.data.columns import END_TIME, FILE, HOST, ROW, START_TIME, TOP_DESTINATION, TOP_SOURCE
from dea_ids.data.equal_windows import LAST_ROW, OTHER_SIZE, ROWS_TO_JUDGE, UNMERGED, equal_windows
from dea_ids.detector.detector import Detector
from dea_ids.detector.matching import columns_to_read, open_for
from dea_ids.errors import InputError
from dea_ids.progress import progress

PATH = "(path)"
"""The file that a window came from. `file` names its stream, which rotated captures share."""
CONTEXT = {
    START_TIME: pa.float64(),
    END_TIME: pa.float64(),
    HOST: pa.string(),
    TOP_SOURCE: pa.string(),
    TOP_DESTINATION: pa.string(),
}
BATCH_WINDOWS = 16_384
MOST_LOST = {OTHER_SIZE: 0.01, UNMERGED: 0.2}
"""Past these shares of a file's rows, scoring the rest would pass for scoring the file."""

Locations = str | Path | Sequence[str | Path]


def as_list(locations: Locations) -> list[str | Path]:
    named = [locations] if isinstance(locations, str | Path) else list(dict.fromkeys(locations))
    if not named:
        raise InputError("Name at least one file, folder or glob to read.")
    return named


class NewTraffic:
    """Every input is opened and checked before the first is read."""

    def __init__(self, detector: Detector, locations: Locations) -> None:
        named = as_list(locations)
        self._detector, self.name = detector, ", ".join(map(str, named))
        self._datasets = open_for(detector, named)
        self._columns = [columns_to_read(detector, dataset) for dataset in self._datasets]
        self.context = [name for name in CONTEXT if any(name in columns for columns in self._columns)]
        self._lost: Counter[str] = Counter()

    @property
    def paths(self) -> list[PurePath]:
        return [file.part.path for dataset in self._datasets for file in dataset.files]

    @property
    def is_live(self) -> bool:
        return any(dataset.is_live for dataset in self._datasets)

    def windows(self) -> Iterator[pa.Table]:
        """The detector's features, `file`, `PATH`, `row`, `last_row` and the `context`. No batch is empty."""
        count = 0
        for batch in self._each() if self.is_live else _gathered(self._each()):
            count += len(batch)
            yield batch
        if not count:
            lost = ", ".join(f"{reason}: {rows:,} rows" for reason, rows in (+self._lost).items())
            raise InputError(
                f"{self.name} holds no full window of {self._detector.plan.packets} packets ({lost})."
            )

    def notes(self) -> list[str]:
        """What the user must be told, once the windows are read."""
        notes = [note for dataset in self._datasets for note in dataset.notes()]
        tallies = [dataset.tally for dataset in self._datasets]
        counted = {
            "Rows that are not scored": sum((each.dropped for each in tallies), +self._lost),
            "Missing or infinite cells, taken as the benign median": sum(
                (each.missing_cells + each.infinite_cells for each in tallies), Counter()
            ),
        }
        for title, counts in counted.items():
            if counts:
                notes.append(
                    f"{title}: {', '.join(f'{count:,} ({what})' for what, count in counts.items())}."
                )
        unread = sum(len(dataset.left_out) for dataset in self._datasets if not dataset.windowing)
        notes += [f"{unread:,} files were not read: `dea-ids inspect` says why."] * bool(unread)
        if self._detector.provenance.synthetic:
            notes.append(
                "This detector was trained on synthetic data, and says nothing about a real network."
            )
        return list(dict.fromkeys(notes))

    def _each(self) -> Iterator[pa.Table]:
        self._lost.clear()
        stream, ended = 0, None
        for dataset, columns in zip(self._datasets, self._columns, strict=True):
            paths = {file.part.name: str(file.part.path) for file in dataset.files}
            batches = dataset.batches(list(columns.values()))
            filled = filter(len, batches if self.is_live else progress(batches, "Reading", unit=" batches"))
            for name, of_file in groupby(filled, lambda batch: batch[FILE][0].as_py()):
                renamed = (
                    each.rename_columns([*columns, *each.column_names[len(columns) :]]) for each in of_file
                )
                for place, windows in enumerate(self._merged(renamed, paths[name])):
                    ends = pc.min_max(windows[END_TIME]).as_py() if END_TIME in columns else {}
                    stream += place == 0 and not _continues(ended, ends.get("min"))
                    ended = ends.get("max")
                    yield self._labelled(windows, str(stream), paths[name])

    def _merged(self, batches: Iterable[pa.Table], path: str) -> Iterator[pa.Table]:
        rows, lost = 0, Counter[str]()

        def counted() -> Iterator[pa.Table]:
            nonlocal rows
            for batch in batches:
                rows += len(batch)
                yield batch

        yield from equal_windows(counted(), self._detector.plan, lost, strict=False)
        for reason, share in MOST_LOST.items():
            if lost[reason] > max(ROWS_TO_JUDGE, share * rows):
                raise InputError(self._why_not(path, reason, lost[reason]))
        self._lost += lost

    def _why_not(self, path: str, reason: str, rows: int) -> str:
        cause = {
            OTHER_SIZE: "hold more packets, and a row cannot be split. Score the capture itself",
            UNMERGED: "do not follow each other, and only consecutive rows can be merged. Use a file in capture order",
        }[reason]
        return f"{path} cannot be brought to windows of {self._detector.plan.packets} packets: {rows:,} rows {cause}."

    def _labelled(self, windows: pa.Table, stream: str, path: str) -> pa.Table:
        columns = dict(zip(windows.column_names, windows.columns, strict=True))
        kept = {name: columns[name] for name in (*self._detector.feature_names, ROW, LAST_ROW)}
        context = {
            name: columns[name] if name in columns else pa.nulls(len(windows), CONTEXT[name])
            for name in self.context
        }
        origin = {FILE: pa.repeat(stream, len(windows)), PATH: pa.repeat(path, len(windows))}
        return pa.table(kept | context | origin)


def _continues(ended: float | None, resumed: float | None) -> bool:
    return (
        ended is not None
        and resumed is not None
        and ROTATION_SECONDS[0] <= resumed - ended <= ROTATION_SECONDS[1]
    )


def _gathered(batches: Iterable[pa.Table]) -> Iterator[pa.Table]:
    """Scoring has a fixed cost for each call."""
    held: list[pa.Table] = []
    for batch in batches:
        held.append(batch)
        if sum(map(len, held)) >= BATCH_WINDOWS or len(held) >= 64:
            yield pa.concat_tables(held).combine_chunks()
            held = []
    if held:
        yield pa.concat_tables(held).combine_chunks()
