import re
import runpy
import sys

import pytest
from support import ROOT, call

from dea_ids.paths import PACKAGE
from dea_ids.workflow import code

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
    pattern = re.compile(rf"^\s*(lazy )?(from|import) dea_ids(\.| import )({above})\b", re.M)
    assert [path.name for path in (PACKAGE / layer).rglob("*.py") if pattern.search(path.read_text())] == []


def test_imports_have_the_form_that_the_code_digest_follows():
    other_form = re.compile(r"^\s*(lazy )?(import dea_ids|from \.)", re.M)
    assert [path.name for path in PACKAGE.rglob("*.py") if other_form.search(path.read_text())] == []


def test_the_code_digest_follows_lazy_imports():
    assert "dea_ids.detector.bundle" in code._read("dea_ids.detector.detector")[1]


def test_the_command_starts_without_the_numerical_libraries():
    script = "import sys; from dea_ids.cli import build_app; build_app(); print(*sys.modules)"
    loaded = call([sys.executable, "-c", script]).stdout.split()
    assert "typer" in loaded and not {"numpy", "pyarrow", "pydantic"} & set(loaded)


def test_config_reference_is_current():
    reference = runpy.run_path(str(ROOT / "scripts/write_config_reference.py"))["reference"]()
    assert (ROOT / "config/README.md").read_text() == reference["README.md"]
