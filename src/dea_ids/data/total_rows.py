"""The rows of totals that a spreadsheet puts under a table."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

import pyarrow as pa

from dea_ids.data.dialect import is_number, split_cells

TOTAL_ROW = "row of totals"
HEADING = re.compile(
    r"((grand |sub-?)?total[es]?|sum(me|a)?|somme|gesamt|(gesamt)?ergebnis|average|avg|mean|median|count):?",
    re.I,
)
MOST_TOTAL_ROWS = 5
SAMPLE_ROWS = 50


@dataclass
class _Sample:
    """A table's first rows, which show what its data looks like."""

    rows: pa.Array
    delimiter: str

    def cells(self, row: bytes) -> list[str]:
        return [cell.strip() for cell in split_cells(row, self.delimiter)]

    @cached_property
    def columns(self) -> list[tuple[str, ...]]:
        return list(zip(*map(self.cells, self.rows.to_pylist()), strict=False))

    def is_total(self, row: bytes) -> bool:
        """Headed by a word such as Total that the data lacks, or blank wherever the data has text."""
        cells = self.cells(row)
        place, first = next(((place, cell) for place, cell in enumerate(cells) if cell), (0, ""))
        if HEADING.fullmatch(first):
            return place < len(self.columns) and first not in self.columns[place]
        if not place:
            return False
        texts = [
            at for at, column in enumerate(self.columns) if all(column) and not any(map(is_number, column))
        ]
        return 0 in texts and not any(cells[at] for at in texts if at < len(cells))


def without_totals(chunks: Iterable[pa.Array], delimiter: str, dropped: Counter[str]) -> Iterator[pa.Array]:
    """Only the last rows of a file can be totals, so a row that looks like one waits for what follows it."""
    sample, waiting, data_looks_so = None, None, False
    for chunk in chunks:
        sample = sample or _Sample(chunk[: min(SAMPLE_ROWS, max(1, len(chunk) - MOST_TOTAL_ROWS))], delimiter)
        rows = pa.concat_arrays([waiting, chunk]) if waiting else chunk
        last = (rows[-back].as_py() for back in range(1, min(len(rows), MOST_TOTAL_ROWS + 1) + 1))
        totals = len(list(takewhile(sample.is_total, last)))
        data_looks_so |= totals > MOST_TOTAL_ROWS
        end = len(rows) - (0 if data_looks_so else totals)
        waiting = rows[end:]
        if end:
            yield rows[:end]
    if waiting:
        dropped[TOTAL_ROW] += len(waiting)
