"""The split of a set of captures, and the episodes that are drawn from it."""

import shutil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from dea_ids.config.demo import Demo
from dea_ids.config.macml import Macml
from dea_ids.config.reading import Reading, Split
from dea_ids.data.demo_captures import write_captures
from dea_ids.data.flow_sets import members_of
from dea_ids.data.flow_split import split_flows
from dea_ids.errors import InputError
from dea_ids.evaluation.episodes import episode_confusions, episode_metrics, summarise
from dea_ids.models.macml.episodes import draw_episodes, random_tasks
from dea_ids.models.macml.invention import invent_attacks
from dea_ids.traffic.flow_bytes import Flows


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("home")
    write_captures(folder, "demo-home", Demo(scale=0.1))
    return folder


@pytest.fixture
def copy(home, tmp_path):
    return shutil.copytree(home, tmp_path / "set")


def split(folder, seed=42, **settings):
    return split_flows(str(folder), Reading(), Split(), Macml(**settings), seed)


def by_side(flows, column):
    is_test = flows["side"] == "test"
    return set(flows.loc[~is_test, column]), set(flows.loc[is_test, column])


@pytest.mark.parametrize("seed", range(3))
def test_no_test_class_or_flow_is_in_meta_training(copy, seed):
    shutil.copy(copy / "Benign/Benign.pcap", copy / "Benign/again.pcap")
    (copy / "port_scan/stray.pcap").write_bytes((copy / "syn_flood/syn_flood.pcap").read_bytes()[:2000])
    flows = split(copy, seed)[0]
    trained, tested = by_side(flows, "family")
    assert trained & tested == {"Benign"} and len(trained) == len(tested) == 4
    assert flows["content"].is_unique
    assert set(flows.loc[flows["side"] == "validation", "family"]) == trained


def test_the_training_side_does_not_depend_on_the_test_classes(copy):
    def training():
        flows = split(copy, test_classes=["Port Scan"])[0]
        return flows[flows["side"] != "test"].reset_index(drop=True)

    before = training()
    capture = copy / "port_scan/port_scan.pcap"
    capture.write_bytes(capture.read_bytes()[:20_000])
    assert training().equals(before) and "port_scan" not in set(before["family"])


def test_a_sets_own_test_files_never_train(home, tmp_path):
    shutil.copytree(home, tmp_path / "train")
    write_captures(tmp_path / "test", "demo-home", Demo(scale=0.1, seed=1))
    flows = split(tmp_path)[0]
    assert all(file.startswith("train/") for file in by_side(flows, "file")[0])
    assert by_side(flows[flows["family"] == "Benign"], "file")[1] == {"test/Benign/Benign.pcap"}


def test_a_large_capture_does_not_crowd_out_a_small_one(copy):
    shutil.move(copy / "icmp_flood/icmp_flood.pcap", copy / "Benign/small.pcap")
    flows, note = split(copy, class_flows=200)
    counts = flows.loc[flows["family"] == "Benign", "file"].value_counts()
    assert counts.sum() == 200 and counts["Benign/small.pcap"] == min(100, note["files"]["Benign/small.pcap"])


def test_a_class_with_too_few_flows_is_left_out_and_named(copy):
    capture = copy / "syn_flood/syn_flood.pcap"
    capture.write_bytes(capture.read_bytes()[:500])
    flows, note = split(copy)
    assert "syn_flood" not in set(flows["family"])
    assert any("syn_flood is left out: it has 6 distinct flows" in line for line in note["notes"])


@pytest.mark.parametrize(
    ("change", "settings", "message"),
    [
        (lambda set_: shutil.rmtree(set_ / "Benign"), {}, "no folder of benign captures"),
        (lambda set_: shutil.copy(set_ / "Benign/Benign.pcap", set_), {}, "in no class's folder"),
        (lambda set_: (set_ / "Benign/notes.pcap").write_text("no capture"), {}, "notes.pcap"),
        (lambda set_: open(set_ / "Benign/Benign.pcap", "r+b").truncate(24), {}, "0 distinct Benign"),  # noqa: PTH123, SIM115
        (lambda _: None, {"test_classes": ["port_scn"]}, "Did you mean 'port_scan'"),
        (lambda _: None, {"shots": [100]}, "needs two attack classes"),
    ],
)
def test_a_set_that_cannot_be_split_is_refused(copy, change, settings, message):
    change(copy)
    with pytest.raises(InputError, match=message):
        split(copy, **settings)


@given(st.integers(0, 999), st.sampled_from([2, 4]), st.integers(1, 10), st.integers(11, 60))
def test_no_flow_is_in_both_support_and_query(seed, classes, shots, size):
    random, names = np.random.default_rng(seed), np.array(["Benign", "a", "b", "c", "d"])
    members = {name: np.arange(size) + size * number for number, name in enumerate(names)}
    episodes = draw_episodes(members, random_tasks(members, classes, 5, random), shots, 15, random)
    assert episodes.support.shape == (5, classes * shots)
    assert episodes.query.shape == (5, classes * min(15, size - shots))
    for task, support, query in zip(episodes.tasks, episodes.support, episodes.query, strict=True):
        assert len({*support, *query}) == len(support) + len(query)
        assert (names[support // size] == np.array(task)[episodes.support_labels]).all()
        assert (names[query // size] == np.array(task)[episodes.query_labels]).all()


def test_made_up_attacks_change_copies_and_leave_benign_flows_alone(home):
    table, random = split(home)[0], np.random.default_rng(0)
    flows, members = Flows.of(table), members_of(table, table["side"] == "train")
    episodes = draw_episodes(members, random_tasks(members, 2, 20, random), 5, 5, random)
    for share in (0, 1):
        copies, changed = invent_attacks(flows, episodes, members["Benign"], share, random)
        for side in ("support", "query"):
            before, after = getattr(episodes, side).ravel(), getattr(changed, side).ravel()
            same = (flows.tensors(before) == copies.tensors(after)).all(axis=(1, 2)).reshape(20, 2, 5)
            assert same[:, 0].all() and round(same[:, 1].mean()) == 1 - share
        assert not np.isin(changed.support, changed.query).any()


@given(st.integers(0, 999), st.sampled_from([2, 4]))
def test_metrics_and_intervals_agree_with_the_libraries(seed, classes):
    from sklearn.metrics import precision_recall_fscore_support

    truth = np.arange(classes).repeat(4)
    predicted = np.random.default_rng(seed).integers(classes, size=(30, len(truth)))
    metrics = episode_metrics(episode_confusions(truth, predicted))
    precision, recall, f1, _ = precision_recall_fscore_support(truth, predicted[0], zero_division=0)
    expected = [(truth == predicted[0]).mean(), recall[1:].mean(), precision[1:].mean(), recall[0]]
    np.testing.assert_allclose(metrics.iloc[0], [*expected, f1[1:].mean(), f1.mean(), 1 - recall[0]])
    summary = summarise(metrics.assign(method="one"), ["method"]).iloc[0]
    interval = stats.ttest_1samp(metrics["accuracy"], 0).confidence_interval()
    assert (summary["accuracy_low"], summary["accuracy_high"]) == pytest.approx(tuple(interval))
