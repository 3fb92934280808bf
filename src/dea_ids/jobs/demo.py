"""Write the demo's data."""

from pathlib import Path

from dea_ids.config.demo import Demo
from dea_ids.data import demo


def simulate(part: str, settings: Demo, folder: Path) -> None:
    if part == "source":
        demo.write_source(folder, settings)
    elif part == "second_target":
        demo.write_second_target(folder, settings)
    else:
        demo.write_target(folder, Path(part).name, settings)
