import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import DATA, needs_real_data

from dea_ids.data.columns import ADDED
from dea_ids.data.dataset import Dataset
from dea_ids.data.sampling import capped_sample
from dea_ids.features.shortcuts import check_columns, shortcut_columns
from dea_ids.features.shortcuts.copies import check_copies, overlap
from dea_ids.features.shortcuts.processing import check_processing, forms
from dea_ids.features.shortcuts.sample import Sample

FAMILIES = np.repeat(["Benign", "Flood", "Scan"], [600, 400, 200])
ROWS = len(FAMILIES)
IS_ATTACK = FAMILIES != "Benign"


def training_rows(location):
    dataset = Dataset(location, "train")
    columns = [*dataset.features, *dataset.identifiers]
    return capped_sample(dataset.batches(columns), 20_000, np.random.default_rng(0)).to_pandas()


def found_under_other_names(pool):
    names = [name for name in pool if name not in ADDED][::-1]
    disguised = pool[[*names, *ADDED]].rename(columns={name: f"x{at}" for at, name in enumerate(names)})
    return {names[int(name[1:])] for name in shortcut_columns(disguised)}


def table_with(column):
    noise = np.random.default_rng(1).normal(size=ROWS)
    origin = {"label": FAMILIES, "family": FAMILIES, "file": "a.csv", "row": np.arange(ROWS)}
    return pd.DataFrame({"suspect": column, "noise": noise} | origin)


@pytest.fixture(scope="module")
def target(small_demo):
    return training_rows(small_demo / "target")


def test_finds_the_window_size_and_the_clock_under_other_names(target, small_demo):
    assert found_under_other_names(target) == {"Number", "Weight", "IAT"}
    assert found_under_other_names(training_rows(small_demo / "source")) == {"Number", "Weight", "IAT"}


def test_benign_rows_alone_show_the_same_columns_and_leave_a_check_undone(target):
    benign = target[target["family"] == "Benign"]
    assert set(shortcut_columns(benign)) == {"Number", "Weight", "IAT"}
    statuses = {check.name: check.status for check in check_columns(benign)}
    assert statuses["one column gives the label away"] == "not checked"
    assert statuses["identifiers"] == "passed"


def test_single_precision_hides_nothing(target):
    rounded = target.astype(dict.fromkeys(target.select_dtypes(float), np.float32))
    assert set(shortcut_columns(rounded)) == {"Number", "Weight", "IAT"}


def test_unequal_windows_are_reported_without_the_columns_that_count_them(target):
    window_size = check_columns(target.drop(columns=["Number", "Weight"]))[0]
    assert [finding.kind for finding in window_size.findings] == ["unequal_windows"]


def test_too_few_rows_pass_nothing(target):
    assert {check.status for check in check_columns(target.head(5))} == {"not checked"}


SHORTCUTS = {
    "clock": [
        lambda random: 1.7e9 + random.uniform(0, 1e5, ROWS),
        lambda random: np.where(IS_ATTACK, 1.7e9, 1.3e9) + random.uniform(0, 1e5, ROWS),
        lambda random: (1.7e12 + random.uniform(0, 1e8, ROWS)).round(),
        lambda random: [f"14/02/2018 08:{minute:02}" for minute in random.integers(60, size=ROWS)],
    ],
    "counter": [lambda random: random.exponential(size=ROWS).cumsum()],
    "identifier": [
        lambda random: random.permutation(ROWS),
        lambda random: random.integers(32768, 61000, ROWS),
        lambda random: 0xC0A80000 + random.integers(30, size=ROWS),
        lambda random: [f"10.0.0.{host}" for host in random.integers(30, size=ROWS)],
        lambda random: [f"aa:bb:cc:00:00:{host:02x}" for host in random.integers(30, size=ROWS)],
        lambda random: [random.bytes(8).hex() for _ in range(ROWS)],
    ],
    "label_copy": [
        lambda random: IS_ATTACK * 7.0,
        lambda random: IS_ATTACK + random.normal(0, 0.05, ROWS),
        lambda random: IS_ATTACK ^ (random.random(ROWS) < 0.005),
        lambda _: np.char.add("folder ", FAMILIES),
    ],
}
HONEST = [
    lambda random: random.lognormal(2 + 8 * IS_ATTACK, 0.7),
    lambda random: np.where(IS_ATTACK, 1.0, random.integers(0, 6, ROWS) / 10),
    lambda random: np.where(IS_ATTACK, 60, random.integers(66, 1514, ROWS)),
    lambda random: random.choice([0, 8192, 29200, 65535], ROWS, p=[0.1, 0.1, 0.1, 0.7]),
    lambda random: np.minimum(random.lognormal(17, 3, ROWS), 1.2e8 - random.uniform(0, 1e6, ROWS)).round(),
    lambda random: random.choice(["1.2.3", "1.3.0"], ROWS),
    lambda random: np.where(
        IS_ATTACK, 0, random.choice([0, 1], ROWS) * random.normal(6e7, 1e5, ROWS).round()
    ),
    lambda _: np.full(ROWS, np.nan),
]


@pytest.mark.parametrize(("kind", "make"), [(kind, each) for kind in SHORTCUTS for each in SHORTCUTS[kind]])
def test_finds_a_planted_shortcut(kind, make):
    assert shortcut_columns(table_with(make(np.random.default_rng(0)))) == {"suspect": kind}


@given(st.sampled_from(HONEST), st.integers(0, 1000))
def test_an_honest_column_stays_however_strong(make, seed):
    assert shortcut_columns(table_with(make(np.random.default_rng(seed)))) == {}


def test_a_column_that_separates_alone_is_reported_and_kept():
    checks = check_columns(table_with(HONEST[0](np.random.default_rng(0))))
    assert [(each.kind, each.drop) for check in checks for each in check.findings] == [
        ("separates_alone", False)
    ]


def test_flags_are_told_from_shares():
    columns = {"flag": [0, 1] * 20, "share": [0, 0.3] * 20, "unused": [0] * 40}
    form = forms(Sample(pd.DataFrame(columns)))
    pairs = {f"{first}-{second}": (form[first], form[second]) for first in form for second in form}
    assert [each.feature for each in check_processing(pairs).findings] == ["flag-share", "share-flag"]


def test_copies_are_counted_on_the_kept_columns():
    families = ["Benign", "Benign", "Flood", "Flood"]
    rows = pa.table({"size": [1.0, 1, 1, 2], "clock": [1.0, 2, 3, 4], "family": families})
    duplicates, conflicts = check_copies(rows, ["size"])
    assert duplicates.findings[0].evidence.startswith("1 of 4 rows")
    assert conflicts.findings[0].evidence.startswith("3 rows")
    assert [check.status for check in check_copies(rows, ["size", "clock"])] == ["passed", "passed"]


PAIRS = st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=1, max_size=12)


@given(PAIRS, PAIRS)
def test_overlap_agrees_with_sets(train, test):
    def table(pairs):
        kept, clock = np.array(pairs, float).T
        return pa.table({"kept": kept, "clock": clock, "family": ["Benign"] * len(pairs)})

    counts = overlap(table(test), [table(train)[:3], table(train)[3:]], ["kept"], ["clock"]).iloc[0]
    assert counts["equal_rows"] == sum(pair in train for pair in test)
    assert counts["equal_without_shortcuts"] == sum(kept in dict(train) for kept, _ in test)


@needs_real_data
@pytest.mark.parametrize(
    ("name", "expected"),
    {
        "ciciomt2024": {"Number", "Weight", "IAT"},
        "ciciot2023": {"Number", "IAT"},
        "ciciot2023-all-columns": {"Number", "Weight", "IAT"},
        "ciciomt2024-revised": {"Number", "Tot sum", "ack_count", "syn_count", "fin_count", "rst_count"},
        "ciciomt2024-bluetooth": {"Number", "Tot sum"},
        "ton-iot": {"src_ip", "src_port", "dst_ip"},
        "cic-ids2017": set(),
        "cse-cic-ids2018": set(),
        "nsl-kdd": set(),
    }.items(),
)
def test_real_slices_under_other_names(name, expected):
    assert found_under_other_names(training_rows(DATA / name)) == expected
