"""What earlier releases wrote still opens, and gives the results that it gave then."""

import shutil

import pandas as pd
import pytest
from neural_support import needs_deep
from stored_support import DETECTORS, NETWORKS, adapt, detector_results, flow_results, network_results
from support import ROOT

from dea_ids.config.loading import read_config, validate
from dea_ids.detector.bundle import FORMAT_VERSION


@pytest.fixture(scope="module", params=range(1, FORMAT_VERSION + 1))
def stored(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("stored")
    shutil.unpack_archive(ROOT / f"tests/stored/version{request.param}.zip", folder)
    return folder


def assert_as_before(results, stored, name):
    before = pd.read_parquet(stored / f"{name}.parquet")
    assert (before.select_dtypes("floating").nunique() > 1).any()
    pd.testing.assert_frame_equal(results[before.columns], before, rtol=0, atol=1e-3)


@pytest.mark.parametrize("name", DETECTORS)
def test_a_detector_scores_and_explains_as_before(stored, name):
    assert_as_before(detector_results(stored, name), stored, name)


@needs_deep
@pytest.mark.parametrize("name", NETWORKS)
def test_a_network_predicts_as_before(stored, name):
    assert_as_before(network_results(stored, name), stored, name)


@needs_deep
def test_a_macml_model_adapts_and_classifies_as_before(stored, tmp_path):
    for model in (stored / "adapted.safetensors", adapt(stored, tmp_path / "again.safetensors")):
        assert_as_before(flow_results(stored, model), stored, "adapted")


def test_a_config_keeps_every_value(stored):
    config = read_config(stored / "config.yaml")
    kept = pd.json_normalize(validate(config).plain()).iloc[0].to_dict()
    assert pd.json_normalize(config).iloc[0].to_dict().items() <= kept.items()
