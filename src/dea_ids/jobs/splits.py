"""Split data whose files are not already apart."""

from pathlib import Path

from dea_ids.config.reading import Split
from dea_ids.data import splitting
from dea_ids.data.dataset import Dataset
from dea_ids.data.parts import splits_within_zip
from dea_ids.data.reference import DataReference
from dea_ids.data.stored import store
from dea_ids.seeds import random_stream


def split(data: DataReference, settings: Split, by_row: bool, seed: int, train: Path, test: Path) -> None:
    if by_row or not splits_within_zip(data.location):
        splitting.split(data.open(), settings, random_stream(seed, "split"), by_row, train, test)
        return
    for side, path in (("train", train), ("test", test)):
        dataset: Dataset = data.model_copy(update={"side": side}).open()
        store(
            dataset, ({path: batch} for batch in dataset.batches([*dataset.features, *dataset.identifiers]))
        )
