import json
import shutil
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
import xgboost
from detector_support import fit_detector
from sklearn.ensemble import ExtraTreesClassifier
from support import DATA, call, dea_ids, needs_real_data

from dea_ids.config.detector import Detector as Settings
from dea_ids.config.reading import Reading
from dea_ids.data.dataset import Dataset
from dea_ids.data.equal_windows import equal_windows
from dea_ids.detector.attack_trees import Rows, attack_variants
from dea_ids.detector.detector import Detector
from dea_ids.detector.export import Material, build_detector
from dea_ids.detector.features import encode, with_ratios
from dea_ids.detector.forest import Forest
from dea_ids.detector.novelty import COARSE
from dea_ids.detector.random_trees import VOTE, fit_random_trees
from dea_ids.detector.reasons import reasons
from dea_ids.detector.suggestion import suggest
from dea_ids.errors import InputError
from dea_ids.evaluation.metrics import alert_rates
from dea_ids.studies.label_budget import is_benign

OWN = {"reading": Reading(label_column="verdict")}


def windows_of(location, detector, side="all", **options):
    return pa.concat_tables(equal_windows(Dataset(location, side, **options).batches(), detector.plan))


def rates(detector, windows):
    return alert_rates(windows["family"].to_pandas(), detector.score(windows).alert)


@pytest.fixture(scope="module")
def folder(small_demo, tmp_path_factory):
    fit_detector(small_demo / "target", made := tmp_path_factory.mktemp("fit"), source=small_demo / "source")
    return made


@pytest.fixture(scope="module")
def detector(folder):
    return Detector.load(folder / "detector")


@pytest.fixture(scope="module")
def windows(small_demo, detector):
    return windows_of(small_demo / "target", detector, "test")


def test_it_catches_and_names_floods_and_spares_benign_windows(detector, windows):
    found = rates(detector, windows)
    assert found["Benign"] < 0.05 < 0.95 < found["TCP_IP-DDoS"]
    verdicts = detector.score(windows)
    named = pd.Series(verdicts.family.to_pylist())
    assert named[windows["family"].to_numpy() == "TCP_IP-DoS"].str.startswith("TCP_IP").mean() > 0.9
    assert ((named != "") == (verdicts.alert | verdicts.sustained)).all()


def test_shortcuts_and_the_age_of_flows_do_not_move_the_score(detector, windows):
    assert {"IAT", "Number", "Weight", "Tot sum"} <= detector.provenance.left_out.keys()
    changed = windows.to_pandas().assign(IAT=0.0, Number=1.0, Weight=1.0, syn_count=99.0)
    changed["Header_Length"] *= 8
    changed["rst_count"] = (changed["rst_count"] + 1) * 8 - 1
    np.testing.assert_allclose(
        detector.scores(pa.Table.from_pandas(changed)), detector.scores(windows), atol=2e-4
    )


def test_a_score_does_not_depend_on_the_batch(detector, windows):
    apart = np.concatenate([detector.scores(windows[start : start + 7]) for start in range(0, 140, 7)])
    np.testing.assert_array_equal(apart, detector.scores(windows)[:140])


@pytest.mark.parametrize(
    "options", [{"objective": "binary:logistic"}, {"objective": "multi:softprob", "num_class": 2}]
)
@pytest.mark.parametrize("depth", [1, 7])
def test_the_trees_give_what_xgboost_gives(options, depth):
    random = np.random.default_rng(depth)
    matrix = random.integers(0, 9, (5, 3000)).astype(np.float32) / 10
    forest = Forest.fit(matrix, random.random(3000) < matrix[0], np.ones(3000), 5, max_depth=depth, **options)
    booster = xgboost.Booster(model_file=bytearray(forest.document.encode()))
    expected = booster.inplace_predict(matrix.T, predict_type="margin").reshape(3000, -1).T
    np.testing.assert_allclose(forest.margins(matrix), expected - 0.5 * ("num_class" in options), atol=1e-5)


@pytest.mark.parametrize("seed", range(3))
def test_random_trees_vote_as_scikit_learn_does_and_xgboost_reads_them(seed):
    random = np.random.default_rng(seed)
    matrix = (random.normal(size=(4, 2000)) * [[1], [1e6], [1e-3], [50]]).astype(np.float32)
    attack, weights = matrix[0] + random.normal(size=2000) > matrix[1] / 1e6, random.random(2000)
    boosted = Forest.fit(matrix, attack, weights, 3, objective="binary:logistic")
    joined = boosted.joined_by(fit_random_trees(matrix, attack, weights, 4, seed))
    logged = (np.sign(matrix) * np.log1p(np.abs(matrix))).T
    reference = ExtraTreesClassifier(
        4, criterion="entropy", max_features=None, max_leaf_nodes=128, random_state=seed
    ).fit(logged, attack, weights)
    votes = VOTE * (2 * reference.predict_proba(logged)[:, 1] - 1)
    np.testing.assert_allclose(joined.margins(matrix) - boosted.margins(matrix), [votes], atol=1e-4)
    booster = xgboost.Booster(model_file=bytearray(joined.document.encode()))
    expected = booster.inplace_predict(matrix.T, predict_type="margin")
    np.testing.assert_allclose(joined.margins(matrix)[0], expected, atol=1e-4)


def test_variants_come_from_attacks_keep_their_categories_and_stay_in_the_range_seen():
    family = np.repeat(["Benign", "scan"], 50)
    matrix = np.array([np.r_[np.zeros(50), np.linspace(8, 10, 50)], np.repeat([9, 3], 50)], np.float32)
    rows, weights = Rows(matrix, family, family, np.array([True, False])), np.ones(100)
    (amounts, categories), attack, weight = attack_variants(rows, weights, np.random.default_rng(0))
    assert 0 < amounts.min() < 6 and amounts.max() == 10 and set(categories) == {3}
    assert attack.all() and weight.sum() < weights[50:].sum()


def test_contributions_add_up_to_the_score(detector, windows):
    model, matrix = detector.model, encode(detector.features, windows)
    parts = model.parts(matrix)
    bases = parts.max(axis=0) - detector.explain(windows).sum(axis=1)
    for by_part in (parts[0] >= parts[1], parts[1] > parts[0]):
        assert by_part.sum() > 5
        assert np.ptp(bases[by_part]) < 1e-3
    assert len(with_ratios(matrix, model.supervised.ratios)) > len(matrix)


def test_benign_traffic_alone_gives_a_detector_that_says_what_it_lacks(small_demo, tmp_path):
    benign = small_demo / "target/train/Benign_train.pcap.csv"
    alone = fit_detector(benign, tmp_path, side="all", window_packets=100)
    windows = windows_of(small_demo / "target", alone, "test")
    assert rates(alone, windows)["TCP_IP-DDoS"] > 0.95
    assert set(alone.score(windows).family.to_pylist()) == {"", "unknown"}
    icmp = windows.filter(windows["label"].to_numpy() == "TCP_IP-DoS-ICMP")
    assert alone.feature_names.index("ICMP") in alone.explain(icmp).mean(axis=0).argsort()[-3:]
    card = (tmp_path / "detector/model_card.md").read_text()
    assert "It has seen no attack" in card and "needs at least 299" in card


def test_small_windows_read_nothing_that_counts_along_a_flow(small_demo, tmp_path):
    small = fit_detector(small_demo / "target/train/Benign_train.pcap.csv", tmp_path, side="all")
    assert small.plan.packets == 10
    assert not {"Rate", "Header_Length", "rst_count"} & set(small.feature_names)


def own_table(path, attacks, seed, shift=0):
    random, count = np.random.default_rng(seed), 1500
    attack = np.arange(count) >= count - attacks
    # Each attack is a little high in one of twenty columns: hard to learn from a few examples.
    table = pd.DataFrame(random.normal(size=(count, 20)).round(2) + shift).add_prefix("x")
    table += np.eye(20)[random.integers(20, size=count)] * attack[:, None] * 3.5
    table["service"] = random.choice(["web", "<b>", "=1+1"], count)
    table.loc[::50, "x0"] = None
    table.assign(verdict=np.where(attack, "<script>|x", "normal")).to_csv(path, index=False)
    return path


def test_the_source_is_used_only_where_validation_shows_a_gain(tmp_path):
    target = own_table(tmp_path / "target.csv", 60, 0)
    for name, shift, used in (("alike", 0, True), ("apart", 50, False)):
        source = own_table(tmp_path / f"{name}.csv", 200, 1, shift)
        fitted = fit_detector(
            target, tmp_path / name, "all", 0.05, source, OWN, trees=40, tree_leaves=32, folds=3
        )
        assert fitted.provenance.source_used == used, fitted.provenance.source
    assert "<script>" not in (tmp_path / "apart/detector/model_card.md").read_text()
    unseen = windows_of(target, fitted, **OWN).to_pandas().assign(service="new", x1=np.inf)
    assert np.isfinite(fitted.scores(pa.Table.from_pandas(unseen))).all()


def test_too_little_benign_traffic_is_refused(tmp_path):
    with pytest.raises(InputError, match="5 benign training windows"):
        fit_detector(own_table(tmp_path / "t.csv", 1495, 0), tmp_path, "all", reference=OWN)


def test_saving_changes_no_score_and_stores_no_pickle(folder, detector, windows, tmp_path):
    pools = [folder / f"{name}.parquet" for name in ("published", "equal", "source")]
    fresh = build_detector(Material.read(*pools), Settings(), 0.01, 0)
    np.testing.assert_array_equal(fresh.scores(windows), detector.scores(windows))
    assert {path.suffix for path in (folder / "detector").iterdir()} == {".json", ".md", ".parquet"}
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match="more than a detector"):
        detector.save(tmp_path)


def edited(**changes):
    return lambda content: json.dumps(json.loads(content) | changes).encode()


@pytest.mark.parametrize(
    ("name", "damage", "message"),
    [
        ("detector.json", edited(format_version=2), "format version 2"),
        ("detector.json", edited(features=[]), "damaged"),
        ("detector.json", edited(ratios=[[0, 99]]), "damaged"),
        ("detector.json", lambda content: content[:100], "damaged"),
        ("attack_trees.json", lambda content: content.replace(b"1", b"2", 1), "checksum"),
        ("benign_reference.parquet", None, "missing"),
        ("detector.json", None, "no detector"),
    ],
)
def test_a_damaged_or_newer_detector_is_refused(folder, tmp_path, name, damage, message):
    file = shutil.copytree(folder / "detector", tmp_path / "copy") / name
    file.write_bytes(damage(file.read_bytes())) if damage else file.unlink()
    with pytest.raises(InputError, match=message):
        Detector.load(file.parent)


def test_loading_imports_no_heavy_library(folder):
    script = (
        "import sys; from dea_ids.detector.detector import Detector; d = Detector.load(sys.argv[1]); "
        "d.score(d.reference); print(*{'sklearn', 'xgboost', 'scipy'} & set(sys.modules))"
    )
    assert call([sys.executable, "-c", script, str(folder / "detector")]).stdout.strip() == ""


def test_recalibrating_holds_the_budget_on_the_new_traffic(detector, windows):
    new_normal = windows.filter(windows["family"].to_numpy() == "Recon")
    renewed = detector.recalibrated(new_normal, 0.2)
    assert renewed.score(new_normal).alert.mean() <= 0.2 < detector.score(new_normal).alert.mean()
    assert len(renewed.reference) == len(new_normal)


def test_suggestions_find_the_rare_families_among_floods(detector, windows):
    family = windows["family"].to_numpy()
    is_flood = np.char.find(family.astype(str), "DoS") >= 0
    crowd = np.concatenate([np.tile(np.flatnonzero(is_flood), 60), np.flatnonzero(~is_flood)])
    offered = windows.take(np.random.default_rng(0).permutation(crowd))
    naive = replace(detector, model=replace(detector.model, supervised=None))
    chosen = suggest(naive, [offered[:5000], offered[5000:]], 40).to_pandas()
    assert not chosen.duplicated(["file", "row"]).any()
    assert {"ARP_Spoofing", "Recon", "MQTT-Malformed_Data"} <= set(chosen["family"])
    assert len(suggest(detector, [windows[:3]], 40)) == 3


def test_filled_in_suggestions_are_a_labels_file_and_are_never_overwritten(small_demo, folder, tmp_path):
    from dea_ids.data.files import list_files
    from dea_ids.data.verdicts import read_verdicts

    arguments = (
        "suggest",
        folder / "detector",
        small_demo / "target/train",
        "-n",
        5,
        "-o",
        tmp_path / "s.csv",
    )
    dea_ids(*arguments)
    pd.read_csv(tmp_path / "s.csv").assign(label="Scan").to_csv(tmp_path / "s.csv", index=False)
    assert len(read_verdicts(tmp_path / "s.csv", list_files(small_demo / "target"), []).entries) == 5
    assert "would be lost" in dea_ids(*arguments, check=False).stdout


@needs_real_data
def test_on_the_real_slice_it_is_near_the_budget_and_sees_the_quiet_attacks(tmp_path):
    real = fit_detector(DATA / "ciciomt2024", tmp_path, class_windows=2000)
    found = rates(real, windows_of(DATA / "ciciomt2024", real, "test"))
    assert real.calibration.alert.certified and found["Benign"] < 0.02
    assert (
        found[["MQTT-DDoS", "MQTT-DoS"]].min() > 0.99 and found[["Recon", "MQTT-Malformed_Data"]].min() > 0.7
    )


@needs_real_data
def test_benign_flows_alone_get_the_fine_model_and_it_finds_more(tmp_path):
    labelled = fit_detector(DATA / "cic-ids2017", tmp_path, side="all", trees=1, folds=2)
    assert len(labelled.model.novelty.centres) <= COARSE.kinds
    material = Material.read(tmp_path / "published.parquet", tmp_path / "equal.parquet", None)
    pool, found = material.target, {}
    given = is_benign(pool) & (np.arange(len(pool.rows)) // 500 % 4 > 0)
    benign = replace(material, target=replace(pool, rows=pool.rows.filter(given)))
    for kinds in (None, COARSE.kinds):
        build_detector(benign, Settings(folds=3, benign_kinds=kinds), 0.01, 0).save(tmp_path / "alone")
        found[kinds] = rates(Detector.load(tmp_path / "alone"), pool.rows.filter(~given))
    assert found[None]["Benign"] < 0.0125
    assert found[None].mean() > found[COARSE.kinds].mean()
    alone, rows = Detector.load(tmp_path / "alone"), pool.rows[:500]
    texts = reasons(alone, rows, np.ones(500, bool))["reason_1"].to_pandas()
    shown = texts.str.extract(r": (\S+), usually (\S+) ").dropna()
    assert texts[shown.index].str.contains("odd in such traffic").equals(shown[0] == shown[1])
    assert 0 < (shown[0] == shown[1]).mean() < 1
