"""From rows that have been found to clean columns."""

import unicodedata
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate, groupby, pairwise, starmap

import numpy as np
import pyarrow as pa

from dea_ids.data.cells import CellError, each_distinct
from dea_ids.data.descriptions import Column
from dea_ids.data.recognition import Recognised
from dea_ids.data.table_file import Chunk
from dea_ids.errors import InputError

DECIMALS = 9
"""Float noise such as 0.8999999999999999 breaks the ties that the KS statistic depends on."""
TOO_LARGE_TO_ROUND = 1e15
BATCH_BYTES = 1 << 23
MOST_THREADS = 6
"""One thread finds rows about as fast as this many parse them."""


@dataclass(frozen=True)
class Run:
    """Rows of one file that are not parsed yet."""

    file_index: int
    chunks: list[Chunk]
    rows: np.ndarray
    """Their numbers in the file."""

    @property
    def nbytes(self) -> int:
        return sum(chunk.nbytes for chunk in self.chunks)


@dataclass
class Cells:
    """The parsed rows of one or more runs."""

    columns: dict[str, pa.Array | np.ndarray] = field(default_factory=dict)
    written_labels: pa.Array | None = None
    missing: Counter[str] = field(default_factory=Counter)
    infinite: Counter[str] = field(default_factory=Counter)


def joined(runs: Iterable[Run]) -> Iterator[Run]:
    """Runs of at least `BATCH_BYTES`, as far as their file has them."""
    for file_index, of_file in groupby(runs, lambda run: run.file_index):
        for first in of_file:
            members, held = [first], first.nbytes
            while held < BATCH_BYTES and (following := next(of_file, None)):
                members.append(following)
                held += following.nbytes
            chunks = [chunk for run in members for chunk in run.chunks]
            yield Run(file_index, chunks, np.concatenate([run.rows for run in members]))


def _grouped(runs: Iterable[Run], recognised: Recognised) -> Iterator[list[Run]]:
    """Small runs of files that are written alike are parsed together: each call has a fixed cost."""
    group: list[Run] = []
    form, held = None, 0
    for run in runs:
        its_form, size = recognised.files[run.file_index].form, run.nbytes
        if group and (its_form != form or held + size > BATCH_BYTES):
            yield group
            group, held = [], 0
        group.append(run)
        form, held = its_form, held + size
    if group:
        yield group


def places(runs: Sequence[Run]) -> Iterator[slice]:
    """Where each run's rows are, among those of all."""
    return starmap(slice, pairwise(accumulate((len(run.rows) for run in runs), initial=0)))


def for_each_row(texts: Sequence[str], runs: Sequence[Run]) -> pa.Array:
    """Each run's text, once for each of its rows."""
    return pa.array(texts, pa.string()).take(np.repeat(np.arange(len(runs)), [len(run.rows) for run in runs]))


def parse_groups(
    recognised: Recognised, columns: Sequence[Column], labelled: bool, runs: Iterable[Run], live: bool
) -> Iterator[tuple[list[Run], Cells]]:
    """Groups of the runs, in order, each with its cells. Unless `live`, the next are parsed meanwhile."""
    parse = partial(_parse, recognised, columns, labelled)
    groups = ([run] for run in runs) if live else _grouped(runs, recognised)
    # A thread for each group does more than Arrow's threads within one.
    threads = min(pa.cpu_count(), MOST_THREADS)
    if live or threads == 1:
        yield from map(parse, groups)
        return
    coming: deque[Future[tuple[list[Run], Cells]]] = deque()
    with ThreadPoolExecutor(threads) as executor:
        for group in groups:
            coming.append(executor.submit(parse, group))
            if len(coming) > threads:
                yield coming.popleft().result()
        yield from (each.result() for each in coming)


def _parse(
    recognised: Recognised, columns: Sequence[Column], labelled: bool, runs: list[Run]
) -> tuple[list[Run], Cells]:
    try:
        return runs, _cells(recognised, columns, labelled, runs)
    except InputError:
        # File by file, to name the one at fault.
        for run in runs if len(runs) > 1 else ():
            _cells(recognised, columns, labelled, [run])
        raise


def _cells(recognised: Recognised, columns: Sequence[Column], labelled: bool, runs: list[Run]) -> Cells:
    file, binding = recognised.files[runs[0].file_index], recognised.bindings[runs[0].file_index]
    at = binding.positions
    numbers = [at[column.name] for column in columns if not column.text]
    texts = [at[column.name] for column in columns if column.text]
    label_at = [binding.label] if labelled and binding.label is not None else []
    chunks = [chunk for run in runs for chunk in run.chunks]
    try:
        parsed = file.parse(chunks, numbers, texts + label_at, recognised.description.layout.missing)
    except CellError as error:
        named = [f", column '{name}'," for name, position in at.items() if position == error.column]
        row = np.concatenate([run.rows for run in runs])[error.index]
        raise InputError(f"{file.part.path}: data row {row + 1}{''.join(named)} {error.problem}.") from None
    cells = Cells(written_labels=parsed[label_at[0]] if label_at else None)
    for column in columns:
        values = parsed[at[column.name]]
        if not column.text:
            values = _clean(column.name, values, cells)
        elif not column.identifier:
            values = each_distinct(values, _category, pa.string())
        cells.columns[column.name] = values
    return cells


def _category(text: str) -> str:
    """A category stays itself when a spreadsheet saves it as TRUE, or another system splits its accents."""
    return text.lower() if text.lower() in ("true", "false") else unicodedata.normalize("NFC", text)


def _clean(name: str, numbers: pa.Array, counted_in: Cells) -> np.ndarray:
    values = numbers.to_numpy(zero_copy_only=False)
    if values.min(initial=0) > -TOO_LARGE_TO_ROUND and values.max(initial=0) < TOO_LARGE_TO_ROUND:
        return values.round(DECIMALS)
    ordinary, infinite = np.abs(values) < TOO_LARGE_TO_ROUND, np.isinf(values)
    counted_in.missing[name] = int(np.isnan(values).sum())
    counted_in.infinite[name] = int(infinite.sum())
    values = np.where(infinite, np.nan, values)
    values[ordinary] = values[ordinary].round(DECIMALS)
    return values
