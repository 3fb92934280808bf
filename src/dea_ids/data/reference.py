"""How a rule tells its job which data to read."""

from dataclasses import replace
from pathlib import Path

from pydantic import BaseModel

from dea_ids.config.captures import Windowing
from dea_ids.config.reading import Reading
from dea_ids.data.dataset import Dataset
from dea_ids.data.files import Side
from dea_ids.data.judged_rows import add_judged_rows
from dea_ids.data.listing import list_data
from dea_ids.data.recognition import spread_over
from dea_ids.data.selection import open_selection, select
from dea_ids.data.stored import StoredDataset
from dea_ids.data.verdicts import read_verdicts
from dea_ids.terminal import printable


class LabelsReference(BaseModel):
    path: Path
    target: str
    """The whole target, both sides."""
    for_training: bool
    """Whether the rows that were judged outside the target are added."""


class DataReference(BaseModel):
    location: str
    side: Side = "all"
    reading: Reading = Reading()
    captures: Windowing = Windowing()
    labels: LabelsReference | None = None
    stored: bool = False
    """Whether `location` is a side written by the split rule."""

    def open(self) -> Dataset:
        labels, verdicts = self.labels, None
        if labels:
            target = list_data(labels.target, labels.path)
            verdicts = read_verdicts(labels.path, target, self.reading.benign_labels)
        dataset = (
            StoredDataset(Path(self.location))
            if self.stored
            else Dataset(self.location, self.side, self.reading, captures=self.captures, verdicts=verdicts)
        )
        if labels and verdicts and labels.for_training:
            add_judged_rows(dataset, verdicts, self.reading, self.captures)
        dataset.announce = _print_notes
        return dataset

    def glance(self) -> Dataset:
        """For the columns alone: a few of the files. The job that reads the rows checks them all."""
        if self.stored:
            return self.open()
        selection = select(self.location, self.side, self.labels.path if self.labels else None)
        few = replace(selection, parts=spread_over(selection.parts))
        return Dataset.of(few, open_selection(few, self.reading, self.captures))


def _print_notes(notes: list[str]) -> None:
    for note in notes:
        print(printable(note))
