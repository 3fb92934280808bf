"""How the windows in a table that `extract` wrote were made."""

from collections.abc import Sequence

from pydantic import ValidationError

from dea_ids.config.captures import PRIVATE_NETWORKS, Windowing
from dea_ids.data.capture_file import OWN_TRAFFIC
from dea_ids.data.cells import CellError
from dea_ids.data.columns import HOST, LOCAL_NETWORKS, WINDOW
from dea_ids.data.descriptions import Description, name_key
from dea_ids.data.table_file import TableFile
from dea_ids.errors import InputError


def windowing_of(description: Description, files: Sequence[TableFile]) -> Windowing | None:
    """None for any other table."""
    columns = next((release for release, name in OWN_TRAFFIC.items() if name == description.name), None)
    found = [(file, each) for file in files if columns and (each := _stated_in(file, columns))]
    for file, windowing in found[1:]:
        if windowing != found[0][1]:
            raise InputError(
                f"{file.part.path} has {describe(windowing)}, but {found[0][0].part.name} has "
                f"{describe(found[0][1])}. Extract all with the same options."
            )
    return found[0][1] if found else None


def describe(windowing: Windowing) -> str:
    scope = "by host" if windowing.by_host else "of the whole link"
    if windowing.by_host and windowing.local_networks != PRIVATE_NETWORKS:
        scope += f" in {' '.join(windowing.local_networks)}"
    return f"{windowing.window}-packet windows {scope}"


def _stated_in(file: TableFile, columns: str) -> Windowing | None:
    at = {name_key(name): position for position, name in enumerate(file.header or ())}
    window, networks = at[name_key(WINDOW)], at.get(name_key(LOCAL_NETWORKS))
    head = file.head()[:1]
    if not len(head):
        return None
    try:
        cells = file.parse([head], [window], [] if networks is None else [networks], ())
        stated = {"window": cells[window][0].as_py(), "columns": columns, "by_host": name_key(HOST) in at}
        if networks is not None:
            stated["local_networks"] = cells[networks][0].as_py().split()
        return Windowing.model_validate(stated)
    except CellError, ValidationError:
        raise InputError(
            f"{file.part.path}: the first row does not say how its windows were made. Extract it again."
        ) from None
