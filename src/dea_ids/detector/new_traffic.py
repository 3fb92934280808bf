"""New tables or captures, as the windows that a detector reads. What it cannot read is refused."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path, PurePath

import pyarrow as pa
import pyarrow.compute as pc

from dea_ids.data.capture_file import is_rotation
from dea_ids.data.columns import END_TIME, FILE, ROW
from dea_ids.data.dataset import Dataset
from dea_ids.data.descriptions import Column
from dea_ids.data.equal_windows import LAST_ROW, OTHER_SIZE, ROWS_TO_JUDGE, UNMERGED, equal_windows
from dea_ids.detector.batching import gathered, read_ahead
from dea_ids.detector.detector import Detector
from dea_ids.detector.matching import CONTEXT, columns_to_read, context_columns, open_for
from dea_ids.errors import InputError
from dea_ids.progress import progress

PATH = "(path)"
"""The file that a window came from. `file` names its stream, which rotated captures share."""
STRAY_SHARE, UNMERGED_SHARE = 0.005, 0.25
"""Past these, of all rows and of the merged ones, scoring the rest would pass for scoring the file."""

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
        self._contexts = [context_columns(dataset) for dataset in self._datasets]
        self.context = [name for name in CONTEXT if any(name in each for each in self._contexts)]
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
        for batch in self._each() if self.is_live else read_ahead(gathered(self._each())):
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
        for dataset, needed, context in zip(self._datasets, self._columns, self._contexts, strict=True):
            paths = {file.part.name: str(file.part.path) for file in dataset.files}
            batches = self._read(dataset, needed | context)
            for name, of_file in groupby(batches, lambda batch: batch[FILE][0].as_py()):
                for place, windows in enumerate(self._merged(of_file, paths[name])):
                    ends = pc.min_max(windows[END_TIME]).as_py() if END_TIME in context else {}
                    stream += place == 0 and not is_rotation(ended, ends.get("min"))
                    ended = ends.get("max")
                    yield self._labelled(windows, str(stream), paths[name])

    def _read(self, dataset: Dataset, columns: dict[str, Column]) -> Iterator[pa.Table]:
        read = list(dict.fromkeys(columns.values()))
        batches: Iterable[pa.Table] = dataset.batches(read)
        if not self.is_live:
            batches = progress(dataset.batches(read), "Reading", unit=" batches")
        for batch in filter(len, batches):
            renamed = {name: batch[column.name] for name, column in columns.items()}
            yield pa.table(renamed | {FILE: batch[FILE], ROW: batch[ROW]})

    def _merged(self, batches: Iterable[pa.Table], path: str) -> Iterator[pa.Table]:
        single, merged, lost = 0, 0, Counter[str]()
        for windows in equal_windows(batches, self._detector.plan, lost, strict=False):
            spans = windows[LAST_ROW].to_numpy() - windows[ROW].to_numpy() + 1
            single, merged = single + (spans == 1).sum(), merged + spans[spans > 1].sum()
            yield windows
        strays = max(ROWS_TO_JUDGE, STRAY_SHARE * (single + merged))
        refusal = f"{path} cannot be brought to windows of {self._detector.plan.packets} packets"
        if lost[OTHER_SIZE] > strays:
            raise InputError(
                f"{refusal}: {lost[OTHER_SIZE]:,} rows hold more, and a row cannot be split. "
                "Score the capture itself."
            )
        if lost[UNMERGED] > max(strays, UNMERGED_SHARE * merged):
            raise InputError(
                f"{refusal}: {lost[UNMERGED]:,} smaller rows do not follow each other, and only consecutive "
                "rows can be merged. Use a file in capture order."
            )
        self._lost += lost

    def _labelled(self, windows: pa.Table, stream: str, path: str) -> pa.Table:
        present, count = set(windows.column_names), len(windows)
        columns = {
            name: windows[name] if name in present else pa.nulls(count, CONTEXT[name])
            for name in (*self._detector.feature_names, ROW, LAST_ROW, *self.context)
        }
        return pa.table(columns | {FILE: pa.repeat(stream, count), PATH: pa.repeat(path, count)})
