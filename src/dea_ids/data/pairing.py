"""The columns that two data sets have in common, by meaning."""

from collections.abc import Sequence

from pydantic import BaseModel

from dea_ids.data.dataset import Dataset
from dea_ids.data.descriptions import Column
from dea_ids.errors import InputError, some_of


class Pairing(BaseModel):
    common: dict[str, str]
    """Each common feature, under the target's name, with its quantity."""
    left_out: dict[str, str]
    """Every other feature of either side, with the reason."""

    def columns_of(self, dataset: Dataset) -> list[Column]:
        """The data set's own columns for the common features, in their order."""
        if lacking := self.lacking_in(dataset):
            raise InputError(
                f"{dataset.files[0].part.path} ({dataset.description.title}) lacks features of the training "
                f"files, or holds other quantities under their names: {some_of(lacking)}. Use one release."
            )
        own = _by_quantity(dataset)
        return [own[quantity] for quantity in self.common.values()]

    def lacking_in(self, dataset: Dataset) -> list[str]:
        own = _by_quantity(dataset)
        return [name for name, quantity in self.common.items() if quantity not in own]


def _by_quantity(dataset: Dataset) -> dict[str, Column]:
    return {column.quantity: column for column in (*dataset.features, *dataset.identifiers)}


def pair(source: Dataset, target: Dataset) -> Pairing:
    shared = {column.quantity for column in source.features} & {column.quantity for column in target.features}
    if not shared:
        raise InputError(
            f"The source ({source.description.title}) and the target ({target.description.title}) have no "
            "column that means the same in both. Name two data sets from the same extractor."
        )

    def unshared(features: Sequence[Column]) -> dict[str, Column]:
        return {column.name: column for column in features if column.quantity not in shared}

    of_source, of_target = unshared(source.features), unshared(target.features)
    left_out = dict.fromkeys(of_source, "only the source has it") | dict.fromkeys(
        of_target, "only the target has it"
    )
    for name in of_source.keys() & of_target.keys():
        left_out[name] = f"source: {of_source[name].means}; target: {of_target[name].means}"
    common = {column.name: column.quantity for column in target.features if column.quantity in shared}
    return Pairing(common=common, left_out=left_out)
