"""Whether an input holds what a detector was trained on: the same quantities, in the same windows."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import pyarrow as pa

from dea_ids.config.captures import Windowing
from dea_ids.config.reading import Reading
from dea_ids.data.columns import END_TIME, HOST, PACKETS, START_TIME, TOP_DESTINATION, TOP_SOURCE
from dea_ids.data.dataset import Dataset
from dea_ids.data.descriptions import Column, Description, Layout, name_key
from dea_ids.data.equal_windows import CLOCK_COLUMN
from dea_ids.data.opening import holds_capture, open_table
from dea_ids.data.own_table import NO_VALUE, OWN_TABLE
from dea_ids.data.own_traffic import describe
from dea_ids.data.piped_table import is_piped_table, open_table_input
from dea_ids.data.recognition import Recognised, bind_all
from dea_ids.data.selection import Selection, open_selection
from dea_ids.data.unlabelled import open_inputs
from dea_ids.data.window_sizes import REVISED, SIZE_COLUMN, SMALL, WindowPlan
from dea_ids.detector.detector import Detector
from dea_ids.errors import InputError, UnknownTableError, some_of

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
        return [open_table_input(location, partial(_as_own_table, detector)) for location in locations]
    windowing = windowing_for(detector.plan)
    recognise = partial(open_selection, reading=Reading(), windowing=windowing)
    piped = [each for each in locations if is_piped_table(each)]
    try:
        datasets = open_inputs([each for each in locations if each not in piped], captures=windowing)
        return datasets + [open_table_input(each, recognise) for each in piped]
    except UnknownTableError as error:
        raise InputError(f"{error.cause} The detector needs {some_of(detector.feature_names)}.") from None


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


def _as_own_table(detector: Detector, selection: Selection) -> Recognised:
    """Only the detector knows the columns of a user's own table, and new rows need no label."""
    first = selection.parts[0]
    if holds_capture(first):
        raise InputError(f"{first.path} is a capture, but the detector was trained on a table of your own.")
    files = [open_table(part) for part in selection.parts]
    # The quantity holds the name as it was in the file.
    keys = {each.name: each.quantity.removeprefix(f"{OWN_TABLE}: ") for each in detector.features}
    for file in files:
        present = set(map(name_key, file.header or ()))
        if lacking := [name for name, key in keys.items() if key not in present]:
            raise InputError(f"{file.part.path} lacks columns that the detector needs: {some_of(lacking)}.")
    columns = tuple(
        Column(each.name, each.quantity, aliases=(keys[each.name],), text=each.categories is not None)
        for each in detector.features
    )
    others = tuple(dict.fromkeys(name for file in files for name in file.header or ()))
    layout = Layout(OWN_TABLE, "your own columns", columns, ignored=others, missing=NO_VALUE)
    description = Description(OWN_TABLE, "your own table", layout, families={})
    return Recognised(description, files, bind_all(description, files))
