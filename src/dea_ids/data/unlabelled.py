"""New traffic, whose labels are not read."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from dea_ids.config.captures import Windowing
from dea_ids.config.reading import Reading
from dea_ids.data.dataset import Dataset
from dea_ids.data.files import Listing
from dea_ids.data.opening import holds_capture
from dea_ids.data.parts import part_of


def open_inputs(
    locations: Sequence[str | Path], reading: Reading | None = None, captures: Windowing | None = None
) -> list[Dataset]:
    """Captures of one folder that are named in a row are read together: they may be rotated."""
    sources: list[str | Path | Listing] = []
    for folder, group in groupby(locations, _folder_of_capture):
        named = list(group)
        together = folder and len(named) > 1 and Listing(folder, {Path(each).name: "train" for each in named})
        sources += [together] if together else named
    return [Dataset(source, "all", reading, labelled=False, captures=captures) for source in sources]


def _folder_of_capture(location: str | Path) -> Path | None:
    path = Path(location)
    return path.parent if path.is_file() and holds_capture(part_of(path)) else None
