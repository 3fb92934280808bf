import pytest
from hypothesis import settings

from dea_ids.config.demo import Demo
from dea_ids.data import demo

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def small_demo(tmp_path_factory):
    """A folder with `source/` and `target/{train,test}/`. Copy it before you change it."""
    folder, small = tmp_path_factory.mktemp("demo"), Demo(scale=0.1)
    demo.write_source(folder / "source", small)
    for side in ("train", "test"):
        demo.write_target(folder / "target" / side, side, small)
    return folder
