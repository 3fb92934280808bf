"""Each row's class and family: from its cell, from its file's name or folder, or from a verdict."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from dea_ids.config.reading import Reading
from dea_ids.data.columns import BENIGN, FAMILY, LABEL
from dea_ids.data.files import Listing
from dea_ids.data.folder_labels import FolderLabels, label_by_folder
from dea_ids.data.judging import CLUES, Judge
from dea_ids.data.labels import Labels
from dea_ids.data.parsing import Cells, Run, for_each_row, places
from dea_ids.data.recognition import Recognised
from dea_ids.data.verdicts import Verdicts
from dea_ids.errors import InputError


class Labeller:
    def __init__(
        self, recognised: Recognised, listing: Listing, reading: Reading, verdicts: Verdicts | None
    ) -> None:
        self._recognised, self._listing, self._reading = recognised, listing, reading
        self.description = recognised.description
        if recognised.windowing:
            self.description = replace(self.description, families={BENIGN: [*reading.benign_labels, BENIGN]})
        self._labels = Labels(self.description, reading.extra_labels)
        self.judge = Judge(verdicts, in_target=True) if verdicts else None
        self.clues = [column for column in recognised.identifiers if self.judge and column.name in CLUES]
        """The columns that must be parsed for the verdicts' sake."""

    def of_cells(self, cells: Cells, runs: Sequence[Run]) -> dict[str, pa.Array]:
        """Null where a row has no label."""
        written = cells.written_labels
        if written is None:
            written = for_each_row([self._in_name(run.file_index) for run in runs], runs)
        parts = [self._recognised.files[run.file_index].part for run in runs]
        try:
            labels = self._labels.of_cells(written, str(parts[0].path))
        except InputError:
            # Afresh and file by file, to name the one at fault.
            afresh = Labels(self.description, self._reading.extra_labels)
            for part, rows in zip(parts, places(runs), strict=True):
                afresh.of_cells(written[rows], str(part.path))
            raise
        if not self.judge:
            return dict(zip((LABEL, FAMILY), labels, strict=True))
        judged = []
        for part, run, rows in zip(parts, runs, places(runs), strict=True):
            clues = {column.name: pa.array(cells.columns[column.name][rows]) for column in self.clues}
            judged.append(self.judge.labels(part.path, part.name, run.rows, clues))
        overruling = self._labels.of_verdicts(pa.concat_arrays(judged))
        return dict(zip((LABEL, FAMILY), map(pc.coalesce, overruling, labels, strict=True), strict=True))

    def notes(self, every_row_seen: bool) -> list[str]:
        assumed = self._by_folder.notes if "_by_folder" in vars(self) else []
        return assumed + (self.judge.notes(every_row_seen) if self.judge else [])

    def _in_name(self, file_index: int) -> str:
        part = self._recognised.files[file_index].part
        if self._recognised.windowing:
            return self._by_folder.by_name[part.name]
        if not self.description.labels_from_names:
            raise InputError(
                f"{part.path} has no '{self.description.label_columns[0]}' column, "
                f"which holds the labels of {self.description.title}. Use a copy that has it."
            )
        return self._labels.written_in_name(Path(part.path).absolute())

    @cached_property
    def _by_folder(self) -> FolderLabels:
        names = (file.part.name for file in self._recognised.files)
        own = dict(zip(names, self._recognised.bindings, strict=True))
        unlabelled = [name for name, binding in own.items() if binding.label is None]
        other_side = [name for name in self._listing.sides if name not in own and not name.endswith(".zip")]
        return label_by_folder(self._listing.root, [*unlabelled, *other_side], self._reading.benign_labels)
