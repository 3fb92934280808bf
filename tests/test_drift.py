import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import ks_2samp, wasserstein_distance
from support import DATA, EXPECTED, needs_real_data

from dea_ids.data.reference import DataReference
from dea_ids.features.drift import distances, ks_pvalues
from dea_ids.jobs import drift, pools

tied_values = st.lists(st.integers(-20, 20).map(lambda tenths: tenths / 10), min_size=2, max_size=60).map(
    np.array
)


@given(tied_values, tied_values)
def test_distances_agree_with_scipy(first, second):
    expected = ks_2samp(first, second, method="asymp").statistic, wasserstein_distance(first, second)
    assert distances(first, second) == pytest.approx(expected, abs=1e-12)


def test_pvalues_agree_with_the_papers_table_11():
    # Number, LLC and DNS, between 2,377 and 2,745 benign rows.
    assert ks_pvalues(np.array([0.0254, 0.0560, 0.0228]), 2377, 2745) == pytest.approx(
        [0.374, 0.0006, 0.513], abs=0.015
    )


@needs_real_data
@pytest.mark.parametrize("source", ["ciciot2023", "ciciot2023-all-columns"])
def test_the_real_drift_tables(source, tmp_path):
    data = {
        "source": DataReference(location=str(DATA / source)),
        "target": DataReference(location=str(DATA / "ciciomt2024"), side="train"),
    }
    pools.find_common_features(**data, pairing=tmp_path / "pairing")
    for name, reference in data.items():
        pools.draw_pool(reference, tmp_path / "pairing", name, 100_000, 42, tmp_path / name)
    drift.measure(tmp_path / "source", tmp_path / "target", 0.1, tmp_path / "drift", tmp_path / "stable")
    expected = pd.read_csv(EXPECTED / f"drift_{source}.csv", index_col="feature").sort_index()
    found = pd.read_csv(tmp_path / "drift", index_col="feature").sort_index()
    pd.testing.assert_frame_equal(found[["ks", "wasserstein"]], expected, rtol=1e-5, atol=1e-10)
    assert set((tmp_path / "stable").read_text().splitlines()) == set(expected.index[expected["ks"] < 0.1])
