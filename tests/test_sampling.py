import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

from dea_ids.config.reading import Reading, Split
from dea_ids.data import csv_file
from dea_ids.data.dataset import Dataset
from dea_ids.data.sampling import capped_sample, uniform_sample, uniform_samples
from dea_ids.data.splitting import deal, join_copies, split
from dea_ids.data.stored import StoredDataset

OWN = Reading(label_column="verdict")


@pytest.fixture
def numbered(tmp_path, monkeypatch):
    """Files of unequal size, whose `serial` counts through all of them."""
    monkeypatch.setattr(csv_file, "BLOCK_BYTES", 2000)
    (folder := tmp_path / "data").mkdir()
    for name, serials in (("a", range(100)), ("b", range(100, 1000))):
        rows = {"serial": serials, "verdict": ["scan" if serial >= 700 else "normal" for serial in serials]}
        pd.DataFrame(rows).to_csv(folder / f"{name}.csv", index=False)
    return Dataset(folder, reading=OWN)


def test_every_row_is_equally_likely(numbered):
    drawn = [
        uniform_sample(numbered, 100, np.random.default_rng(seed))["serial"].to_numpy() for seed in range(60)
    ]
    assert all(len(set(serials)) == 100 for serials in drawn)
    assert chisquare(np.bincount(np.concatenate(drawn).astype(int) // 50)).pvalue > 0.01


def test_a_sample_says_where_each_row_came_from_and_how_few_were_parsed(numbered):
    rows = uniform_sample(numbered, 50, np.random.default_rng(0)).to_pandas()
    assert (rows["serial"] == rows["row"] + 100 * (rows["file"] == "b.csv")).all()
    summary = numbered.summary()
    assert (summary["rows"], summary["rows_parsed"], summary["every_row_checked"]) == (1000, 50, False)


@given(st.lists(st.integers(0, 3), min_size=1, max_size=300), st.integers(4, 100))
def test_a_cap_thins_the_largest_classes_only(labels, size):
    rows = pa.table({"label": list(map(str, labels))})
    batches = (rows[start : start + 20] for start in range(0, len(rows), 20))
    kept = capped_sample(batches, size, np.random.default_rng(0))["label"].to_pandas().value_counts()
    assert kept.sum() == min(size, len(labels))
    for label, count in rows["label"].to_pandas().value_counts().items():
        assert kept[label] >= min(count, kept.max() - 1)


@given(st.lists(st.integers(1, 3000), min_size=1, max_size=4), st.integers(1, 300))
def test_every_class_is_dealt_in_about_the_right_share(counts, block_rows):
    labels = np.repeat(np.arange(len(counts)), counts)
    in_test = deal(labels, block_rows, 0.2, np.random.default_rng(0))
    for label, count in enumerate(counts):
        share = in_test[labels == label].mean()
        assert share < 1
        assert share == pytest.approx(0.2, abs=0.06) if count > 20 else (share > 0) == (count > 1)


def sides(dataset, folder, by_row=False):
    paths = folder / "train.parquet", folder / "test.parquet"
    split(dataset, Split(), np.random.default_rng(0), by_row, *paths)
    return [pd.concat(batch.to_pandas() for batch in StoredDataset(path).batches()) for path in paths]


def test_a_split_keeps_neighbours_together_and_loses_no_row(numbered, tmp_path):
    train, test = sides(numbered, tmp_path)
    assert sorted([*train["serial"], *test["serial"]]) == list(range(1000))
    assert (np.diff(test["serial"]) == 1).mean() > 0.9
    assert (test["serial"] == test["row"] + 100 * (test["file"] == "b.csv")).all()


@pytest.mark.parametrize("by_row", [False, True])
def test_copies_stay_on_one_side_except_in_the_papers_protocol(by_row, tmp_path):
    pd.DataFrame({"size": np.arange(600) % 200, "verdict": "scan"}).to_csv(tmp_path / "own.csv", index=False)
    train, test = sides(Dataset(tmp_path / "own.csv", reading=OWN), tmp_path, by_row)
    assert len(test)
    assert bool(set(train["size"]) & set(test["size"])) == by_row


def test_samples_from_one_pass_are_those_of_a_pass_each(numbered):
    alone = [
        (uniform_sample(numbered, 50, np.random.default_rng(seed)), numbered.summary()) for seed in range(3)
    ]
    together = uniform_samples(numbered, 50, list(map(np.random.default_rng, range(3))), None)
    assert [(rows, numbered.summary()) for rows in together] == alone


def test_the_copies_of_a_judged_row_stay_with_it():
    in_test, staying = np.array([True, False, True, False]), np.array([False, True, False, False])
    assert join_copies(in_test, np.array([7, 7, 8, 8]), staying).tolist() == [False, False, True, True]
