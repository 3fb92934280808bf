"""No fit depends on a test file, in any target."""

import os
import re
import shutil
from collections import defaultdict

import pytest
from support import ROOT, snakemake

from dea_ids.models.neural.extra import has_deep

TEST_FILE = re.compile(r"/test/|(/|_)test(\.\w+)?$")
FITTED = re.compile(r"/models/|^results/(detector|drift/|audit/shortcuts)")
SPLIT_OUTPUT = re.compile(r"^results/split/|/macml/flows/")
STUDIES = ["woa", "acafs", *["xfuse"] * has_deep()]


def sources(plan):
    """Each output of a dry run, with the inputs of its job."""
    made_from = defaultdict(list)
    for inputs, outputs in re.findall(r"^\s+input: (.*)\n\s+output: (.*)", plan, re.M):
        for output in outputs.split(", "):
            made_from[output] = inputs.split(", ")
    return made_from


def upstream(file, made_from):
    """The seal starts at the outputs of a split."""
    earlier = [] if SPLIT_OUTPUT.search(file) else made_from[file]
    return {file}.union(*(upstream(each, made_from) for each in earlier))


def assert_sealed(plan):
    made_from = sources(plan)
    fits = [file for file in made_from if FITTED.search(file)]
    assert len(fits) > 10
    assert any(map(TEST_FILE.search, upstream("results/tables/table16.csv", made_from)))
    assert {
        fit: leak for fit in fits if (leak := [*filter(TEST_FILE.search, upstream(fit, made_from))])
    } == {}


@pytest.fixture
def data(small_demo, tmp_path):
    shutil.copytree(small_demo, tmp_path / "data")
    return {"source": "data/source", "target": "data/target"}


def test_no_fit_of_the_demo_depends_on_a_test_file(tmp_path):
    assert_sealed(snakemake(tmp_path, "all", *STUDIES, *["macml"] * has_deep(), "--dry-run").stdout)


@pytest.mark.parametrize("target", ["data/target", "data/target/train"], ids=["own split", "split by a rule"])
def test_no_fit_of_named_data_depends_on_a_test_file(target, data, tmp_path):
    config = data | {"target": target, "dataset": target, "studies": "{protocols: [sound, paper]}"}
    assert_sealed(snakemake(tmp_path, "all", *STUDIES, "--dry-run", **config).stdout)


def test_every_model_is_fitted_without_opening_a_test_file(data, tmp_path):
    """Opening a named pipe that nobody writes to would never return."""
    for path in list((tmp_path / "data/target/test").glob("*.csv")):
        path.unlink()
        os.mkfifo(path)
    snakemake(tmp_path, "models", "--configfile", ROOT / "tests/small_demo.yaml", timeout=600, **data)
    assert (tmp_path / "results/models/stable_features").is_dir()
    assert (tmp_path / "results/detector/model_card.md").is_file()
