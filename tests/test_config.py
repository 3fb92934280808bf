import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT

from dea_ids.config.loading import apply_assignments, read_config, validate
from dea_ids.errors import InputError
from dea_ids.spreadsheet import read_csv, write_csv


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"ks_treshold": 0.2}, "Did you mean 'ks_threshold'"),
        ({"xgboost": {"max_dept": 3}}, "Did you mean 'xgboost.max_depth'"),
        ({"label_column": "y"}, "Did you mean 'reading.label_column'"),
        ({"fpr_budget": 5}, "'fpr_budget' cannot be 5"),
        ({"source": " "}, "the path is empty"),
    ],
)
def test_a_mistake_is_named(config, message):
    with pytest.raises(InputError, match=message):
        validate(config)


def test_values_as_people_type_them(tmp_path):
    typed = "\ufeffdataset: 2023\r\nfpr_budget: 1e-3\r\nxgboost:\r\nreading:\r\n  benign_labels: ok\r\n"
    (tmp_path / "config.yaml").write_bytes(typed.encode())
    config = read_config(tmp_path / "config.yaml")
    apply_assignments(config, ["reading.label_column=y", "source={a}: b"])
    settings = validate(config)
    assert (settings.dataset, settings.fpr_budget, settings.source) == (["2023"], 0.001, "{a}: b")
    assert (settings.reading.benign_labels, settings.reading.label_column) == (["ok"], "y")


def test_a_key_set_twice_is_refused(tmp_path):
    (tmp_path / "config.yaml").write_text("source: mine\nseed: 1\nsource: null\n")
    with pytest.raises(InputError, match="line 3 sets 'source' again"):
        read_config(tmp_path / "config.yaml")


def test_the_shipped_config_is_valid():
    assert validate(read_config(ROOT / "config/config.yaml")).seed >= 0


@given(st.lists(st.text("=+-@'1a", min_size=1), min_size=1))
def test_text_in_results_is_no_formula_and_reads_back(tmp_path_factory, names):
    path = tmp_path_factory.getbasetemp() / "text.csv"
    write_csv(pd.DataFrame({"name": names, "value": -1.5}), path)
    assert not any(line.startswith(tuple("=+-@")) for line in path.read_text().splitlines())
    assert read_csv(path, ("name",)).to_dict("list") == {"name": names, "value": [-1.5] * len(names)}


def test_names_on_the_command_line_are_not_read_as_yaml():
    config = {}
    apply_assignments(config, ["dataset=2024-01-01", "captures.labels=#1.csv", "reading.label_column=on"])
    settings = validate(config)
    assert (settings.dataset, settings.reading.label_column) == (["2024-01-01"], "on")
    assert settings.captures.labels.endswith("#1.csv")
    with pytest.raises(InputError, match="Put it in quotes"):
        validate({"reading": {"benign_labels": [False]}})
