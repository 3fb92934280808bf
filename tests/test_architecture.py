import re
import runpy

import pytest
from support import ROOT

from dea_ids.paths import PACKAGE

LAYERS = [
    "traffic",
    "data",
    "features",
    "models",
    "evaluation",
    "detector",
    "studies",
    "report",
    "jobs",
    "cli",
]


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_run_one_way(layer):
    above = "|".join(LAYERS[LAYERS.index(layer) + 1 :]) or "nothing"
    pattern = re.compile(rf"^\s*(from|import) dea_ids(\.| import )({above})\b", re.M)
    assert [path.name for path in (PACKAGE / layer).rglob("*.py") if pattern.search(path.read_text())] == []


def test_imports_have_the_form_that_the_code_digest_follows():
    other_form = re.compile(r"^\s*(import dea_ids|from \.)", re.M)
    assert [path.name for path in PACKAGE.rglob("*.py") if other_form.search(path.read_text())] == []


def test_config_reference_is_current():
    reference = runpy.run_path(str(ROOT / "scripts/write_config_reference.py"))["reference"]()
    assert (ROOT / "config/README.md").read_text() == reference["README.md"]
