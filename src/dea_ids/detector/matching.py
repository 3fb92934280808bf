"""Whether an input holds what a detector was trained on: the same quantities, in the same windows."""

from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa

from dea_ids.config.captures import Windowing
from dea_ids.data.columns import END_TIME, HOST, PACKETS, START_TIME, TOP_DESTINATION, TOP_SOURCE
from dea_ids.data.dataset import Dataset, open_inputs
from dea_ids.data.descriptions import Column, Description, Layout, name_key
from dea_ids.data.equal_windows import CLOCK_COLUMN
from dea_ids.data.opening import holds_capture, open_table
from dea_ids.data.own_table import NO_VALUE, OWN_TABLE
from dea_ids.data.own_traffic import describe
from dea_ids.data.piped_table import TableInput, is_piped_table
from dea_ids.data.recognition import bind_all
from dea_ids.data.table_file import Part
from dea_ids.data.window_sizes import REVISED, SIZE_COLUMN, SMALL, WindowPlan
from dea_ids.detector.detector import Detector
from dea_ids.errors import InputError, some_of

TRAINING_ADVICE = " To read a table of your own"
CONTEXT = dict.fromkeys((START_TIME, END_TIME), pa.float64()) | dict.fromkeys(
    (HOST, TOP_SOURCE, TOP_DESTINATION, "timestamp"), pa.string()
)
IN_FLOW_DATA = {
    START_TIME: ("ts",),
    END_TIME: ("ts",),
    TOP_SOURCE: ("src_ip", "Src IP", "Source IP"),
    TOP_DESTINATION: ("dst_ip", "Dst IP", "Destination IP"),
    "timestamp": ("Timestamp",),
}


def open_for(detector: Detector, locations: Sequence[str | Path]) -> list[Dataset]:
    if detector.plan.layout == OWN_TABLE:
        return [_OwnTable(location, detector) for location in locations]
    try:
        piped = [each for each in locations if is_piped_table(each)]
        others = [each for each in locations if each not in piped]
        return [*open_inputs(others, captures=windowing_for(detector.plan)), *map(TableInput, piped)]
    except InputError as error:
        cause, advice, _ = str(error).partition(TRAINING_ADVICE)
        needed = f" The detector needs {some_of(detector.feature_names)}."
        raise InputError(cause + needed * bool(advice)) from None


def windowing_for(plan: WindowPlan) -> Windowing:
    if plan.captures:
        return Windowing(**plan.captures)
    return Windowing(
        window=plan.packets or SMALL, columns="revised" if plan.layout == REVISED else "original"
    )


def columns_to_read(detector: Detector, dataset: Dataset) -> dict[str, Column]:
    """Under the detector's names: its features, and what merging rows needs."""
    path, plan = dataset.files[0].part.path, detector.plan
    by_quantity = {column.quantity: column for column in dataset.features}
    by_name = {column.name: column for column in dataset.features}
    lacking = [feature for feature in detector.features if feature.quantity not in by_quantity]
    if other := [feature.name for feature in lacking if feature.name in by_name]:
        raise InputError(
            f"{path} is of another release ({dataset.description.layout.title}) than the detector's "
            f"training data: it holds other quantities under the names {some_of(other)}. Score files of the "
            "detector's release, or the captures themselves."
        )
    if lacking:
        raise InputError(
            f"{path} ({dataset.description.title}) lacks columns that the detector needs: "
            f"{some_of(feature.name for feature in lacking)}. Use files like its training data."
        )
    _check_windowing(dataset, plan)
    columns = {feature.name: by_quantity[feature.quantity] for feature in detector.features}
    if plan.merges:
        if SIZE_COLUMN not in by_name:
            raise InputError(f"{path} lacks the column '{SIZE_COLUMN}', which gives a row's packets.")
        helpers = by_name if plan.layout == REVISED else (SIZE_COLUMN, CLOCK_COLUMN)
        columns |= {name: by_name[name] for name in helpers if name in by_name and name not in columns}
    return columns | {column.name: column for column in dataset.identifiers if column.name == PACKETS}


def context_columns(dataset: Dataset) -> dict[str, Column]:
    """The times and hosts that the input has, under the names of `CONTEXT`."""
    known = {column.name: column for column in dataset.identifiers}
    return {
        name: known[own] for name in CONTEXT for own in (name, *IN_FLOW_DATA.get(name, ())) if own in known
    }


def _check_windowing(dataset: Dataset, plan: WindowPlan) -> None:
    path, made = dataset.files[0].part.path, dataset.windowing
    wanted = windowing_for(plan)
    if made and plan.packets is None:
        raise InputError(f"The detector's window size is not known, so it cannot read {path}: {plan.reason}.")
    if made:
        merges = plan.merges and made.window == SMALL and wanted.window % SMALL == 0 and not made.by_host
        same_hosts = made.by_host == wanted.by_host and (
            not made.by_host or made.local_networks == wanted.local_networks
        )
        if same_hosts and (made.window == wanted.window or merges):
            return
    elif not plan.by_host:
        return
    raise InputError(
        f"{path} has {describe(made) if made else 'windows of the whole link'}, but the detector reads "
        f"{describe(wanted)}. Score the capture itself."
    )


class _OwnTable(TableInput):
    """Only the detector knows the columns of a user's own table, and new rows need no label."""

    def __init__(self, location: str | Path, detector: Detector) -> None:
        self._detector = detector
        super().__init__(location)

    def _open(self, parts: list[Part], windowing: Windowing) -> None:
        if holds_capture(parts[0]):
            raise InputError(
                f"{parts[0].path} is a capture, but the detector was trained on a table of your own."
            )
        self.files = [open_table(part) for part in parts]
        features = self._detector.features
        # The quantity holds the name as it was in the file.
        keys = {each.name: each.quantity.removeprefix(f"{OWN_TABLE}: ") for each in features}
        for file in self.files:
            present = set(map(name_key, file.header or ()))
            if lacking := [name for name, key in keys.items() if key not in present]:
                raise InputError(
                    f"{file.part.path} lacks columns that the detector needs: {some_of(lacking)}."
                )
        columns = tuple(
            Column(each.name, each.quantity, aliases=(keys[each.name],), text=each.categories is not None)
            for each in features
        )
        others = tuple(name for file in self.files for name in file.header or ())
        layout = Layout(OWN_TABLE, "your own columns", columns, ignored=others, missing=NO_VALUE)
        self.description = Description(OWN_TABLE, "your own table", layout, families={})
        self._bindings = bind_all(self.description, self.files)
