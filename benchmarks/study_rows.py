"""Training rows for the benchmarks of the selectors."""

from pathlib import Path
from tempfile import TemporaryDirectory

from dea_ids.config.demo import Demo
from dea_ids.config.studies import Studies
from dea_ids.data import demo
from dea_ids.data.reference import DataReference
from dea_ids.data.study_pool import StudyPool
from dea_ids.jobs.study_pools import draw_train


def training_pool(slices: Path | None, name: str) -> tuple[str, StudyPool]:
    """The slice of that name, or else the demo's target, with what to call it."""
    with TemporaryDirectory() as scratch:
        folder, pool = slices / name if slices else Path(scratch, "demo"), Path(scratch, "pool.parquet")
        if not slices:
            demo.write_target(folder, "train", Demo())
        side = "train" if (folder / "train").is_dir() else ""
        draw_train(DataReference(location=str(folder / side)), "sound", Studies().max_rows, 0, pool)
        return f"`{name}`" if slices else "the demo", StudyPool.read(pool)
