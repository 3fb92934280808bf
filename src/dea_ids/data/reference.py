"""How a rule tells its job which data to read."""

from pathlib import Path

from pydantic import BaseModel

from dea_ids.config.reading import Reading
from dea_ids.data.dataset import Dataset
from dea_ids.data.files import Side
from dea_ids.data.stored import StoredDataset


class DataReference(BaseModel):
    location: str
    side: Side = "all"
    reading: Reading = Reading()
    stored: bool = False
    """Whether `location` is a side written by the split rule."""

    def open(self) -> Dataset:
        return (
            StoredDataset(Path(self.location))
            if self.stored
            else Dataset(self.location, self.side, self.reading)
        )
