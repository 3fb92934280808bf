import pytest

from dea_ids.atomic import atomic
from dea_ids.config.settings import Settings
from dea_ids.workflow import workdir


@pytest.fixture
def table(tmp_path, monkeypatch):
    """A result of a finished run on real data."""
    monkeypatch.chdir(tmp_path)
    workdir.begin_run(Settings(), synthetic=False)
    (tmp_path / "results/tables").mkdir()
    (tmp_path / "results/tables/table16.csv").write_text("real")
    workdir.end_run()
    return tmp_path / "results/tables/table16.csv"


def test_a_demo_run_neither_mixes_with_real_results_nor_loses_them(table, tmp_path):
    workdir.begin_run(Settings(), synthetic=True)
    workdir.end_run()
    assert not table.exists()
    assert [path.read_text() for path in tmp_path.glob("results/earlier/real-*/tables/*")] == ["real"]


def test_results_outlive_runs_that_do_not_finish(table):
    workdir.begin_run(Settings(), synthetic=False)
    table.unlink()
    workdir.begin_run(Settings(), synthetic=False)
    assert (workdir.BEFORE_THIS_RUN / "tables/table16.csv").read_text() == "real"
    workdir.end_run()
    assert not workdir.EARLIER.exists()


def test_a_failed_write_leaves_the_earlier_file(table):
    with pytest.raises(OSError, match="full"), atomic(table) as draft:
        draft.write_text("half")
        raise OSError("full")
    assert [path.read_text() for path in table.parent.iterdir()] == ["real"]
