"""The MACML study from captures to its section, and the commands that use its model."""

import json
import shutil

import pandas as pd
import pytest
from support import DATA, needs_real_data, snakemake

pytest.importorskip("torch")

from dea_ids.cli import main
from dea_ids.config.demo import Demo
from dea_ids.config.macml import Macml
from dea_ids.config.reading import Reading, Split
from dea_ids.data.demo_captures import write_captures
from dea_ids.data.pools import read_pool
from dea_ids.evaluation.episodes import summarise
from dea_ids.jobs import macml_evaluations, macml_fits, macml_flows, macml_reports
from dea_ids.models.macml.stored import START
from dea_ids.models.neural.weights import load_weights, save_weights
from dea_ids.spreadsheet import read_csv
from dea_ids.studies.macml import unseen_members

SMALL = Macml(shots=[1, 5], epochs=3, epoch_steps=8, step_tasks=4, test_episodes=4, class_flows=200)
SETS = ["demo-home", "demo-clinic"]
ODD_NAME = "=1+1 <b>$x_{é"


def meta_train(captures, folder, settings):
    folder.mkdir()
    sides = folder / "train.parquet", folder / "test.parquet"
    macml_flows.split({"location": str(captures)}, Reading(), Split(), settings, 42, True, *sides)
    for method in ("macml", "prototypes"):
        outputs = folder / f"{method}.safetensors", folder / f"{method}.csv"
        macml_fits.fit(method, sides[0], settings, 42, True, *outputs)


def evaluate(root, name, sets, settings):
    files = ("macml.safetensors", "prototypes.safetensors", "train.parquet")
    learnt = ([root / each / file for each in sets] for file in files)
    outputs = root / name / "episodes.csv", root / name / "confusion.csv"
    macml_evaluations.evaluate(name, sets, *learnt, root / name / "test.parquet", settings, 42, *outputs)
    return read_csv(outputs[0])


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    root = tmp_path_factory.mktemp("macml")
    for name in SETS:
        write_captures(root / "captures" / name, name, Demo(scale=0.1))
    (root / "captures/demo-home/syn_flood").rename(root / "captures/demo-home" / ODD_NAME)
    for name in SETS:
        named = SMALL.model_copy(update={"test_classes": [ODD_NAME, "udp_flood", "port_scan"]})
        meta_train(root / "captures" / name, root / name, named if name == SETS[0] else SMALL)
    return root


def test_the_study_gives_every_method_task_and_figure(study):
    home = study / SETS[0]
    evaluate(study, SETS[0], SETS, SMALL)
    macml_reports.tabulate([home / "episodes.csv"], study / "summary.csv", study / "attacks.csv")
    summary = read_csv(study / "summary.csv")
    assert list(summary)[:3] == ["dataset", "method", "n_features"]
    assert summary.groupby(["trained_on", "task", "shots"])["method"].nunique().tolist() == [4] * 8
    assert summary["accuracy"].between(summary["accuracy_low"], summary["accuracy_high"]).all()
    assert summary.query("shots == 5 and task == 'binary'")["accuracy"].min() > 0.75
    assert ODD_NAME in set(read_csv(study / "attacks.csv")["attack"])
    assert ",=1" not in (study / "attacks.csv").read_text()

    points = pd.DataFrame({"dataset": SETS[0], "family": ["Benign", ODD_NAME], "x": [0, 1], "y": [0, 1]})
    points.to_csv(study / "umap.csv")
    curves = [home / "macml.csv", home / "prototypes.csv"]
    tables = home / "episodes.csv", home / "confusion.csv", curves, study / "umap.csv"
    macml_reports.draw(SETS[0], *tables, True, home / "figures")
    results = study / "summary.csv", study / "attacks.csv", study / "section.json"
    macml_reports.report(SETS[:1], [], [home / "test.parquet"], [home / "figures"], *results)
    blocks = json.loads(results[-1].read_text())["blocks"]
    assert sum(block["kind"] == "image" for block in blocks) == 5
    assert any(block.get("origin") == "published" for block in blocks)


def test_across_sets_nothing_that_meta_training_saw_is_tested(study):
    test, other = read_pool(study / SETS[0] / "test.parquet"), read_pool(study / SETS[1] / "train.parquet")
    shared_benign = test[test["family"] == "Benign"].head(7)
    same_name = other.head(1).assign(family="Port Scan")
    members = unseen_members(test, pd.concat([other, shared_benign, same_name]), 5)
    assert set(members) == {"Benign", ODD_NAME, "udp_flood"}
    assert not set(members["Benign"]) & set(shared_benign.index)
    assert unseen_members(test, test, 5) == {}


def test_meta_training_has_no_test_flows_among_its_inputs(study, tmp_path):
    model = "results/studies/macml/models/demo-home/macml.safetensors"
    plan = snakemake(tmp_path, "-n", model, dataset=study / "captures/demo-home").stdout
    assert [line.strip() for line in plan.split("rule macml_fit:")[1].splitlines() if "input:" in line] == [
        "input: results/studies/macml/flows/demo-home/train.parquet"
    ]


def test_tables_are_refused_with_a_plain_message(tmp_path):
    (tmp_path / "rows.csv").write_text("a,b\n1,2\n")
    done = snakemake(tmp_path / "work", "-n", "macml", check=False, dataset=tmp_path / "rows.csv")
    assert done.returncode and "reads captures" in done.stdout and "Traceback" not in done.stdout


def run(*arguments):
    with pytest.raises(SystemExit) as stop:
        main(list(map(str, arguments)))
    return stop.value.code


@pytest.fixture(scope="module")
def adapted(study):
    clinic, model = study / "captures/demo-clinic", study / "adapted.safetensors"
    attacks = "--attack", clinic / "tcp_flood/tcp_flood.pcap", "--attack", clinic / "large_udp_flood"
    start = study / SETS[0] / "macml.safetensors"
    assert run("adapt", start, "--benign", clinic / "Benign", *attacks, "--shots", 20, "-o", model) == 0
    return model


def test_an_adapted_model_finds_its_attacks_in_new_captures(adapted, tmp_path, capsys):
    write_captures(tmp_path, "demo-clinic", Demo(scale=0.1, seed=99))
    names = ["Benign", "tcp_flood", "large_udp_flood"]
    assert run("classify", adapted, *(tmp_path / name for name in names), "-o", tmp_path / "flows.csv") == 0
    assert "SYNTHETIC" in capsys.readouterr().err
    flows = read_csv(tmp_path / "flows.csv")
    assert (flows["alert"] == (flows["score"] > 0.5)).all() and flows["source"].str.count(r"\.").eq(3).all()
    for name in names:
        assert (flows.loc[flows["file"].str.endswith(f"{name}.pcap"), "family"] == name).mean() > 0.85


def test_the_commands_refuse_bad_input_and_lose_nothing(study, adapted, tmp_path):
    start = shutil.copy(study / SETS[0] / "macml.safetensors", tmp_path / "start.safetensors")
    capture = shutil.copy(study / "captures/demo-clinic/tcp_flood/tcp_flood.pcap", tmp_path / "a.pcap")
    twin, empty, out = (
        shutil.copy(capture, tmp_path / "b.pcap"),
        tmp_path / "empty.pcap",
        tmp_path / "out.csv",
    )
    empty.write_bytes(capture.read_bytes()[:24])
    out.write_text("earlier")
    tensors, details = load_weights(start, START)
    save_weights(misfit := tmp_path / "misfit.safetensors", START, tensors, details | {"width": 8})
    kept = {path: path.read_bytes() for path in (start, capture, out)}

    def adapt(model, attack, output=tmp_path / "new.safetensors"):
        return run("adapt", model, "--benign", capture, "--attack", attack, "-o", output)

    assert "is also an input" in adapt(start, twin, start)
    assert "given twice" in adapt(start, capture)
    assert "no flow to learn b from" in adapt(start, twin)
    assert "no flow to learn empty from" in adapt(start, empty)
    assert "do not fit" in adapt(misfit, twin)
    assert "not a model" in adapt(capture, twin)
    assert "dea-ids adapt" in run("classify", start, capture, "-o", out)
    assert "no IPv4 or ARP packet" in run("classify", adapted, empty, "-o", out)
    assert "would be overwritten" in run("classify", adapted, twin, "-o", capture)
    assert kept == {path: path.read_bytes() for path in kept}


@needs_real_data
def test_meta_training_helps_on_the_real_captures(tmp_path):
    brief = Macml(shots=[1, 10], epochs=10, test_episodes=20)
    meta_train(DATA / "captures", tmp_path / "real", brief)
    episodes = evaluate(tmp_path, "real", ["real"], brief).query("task == 'binary'")
    accuracy = summarise(episodes, ["method", "shots"]).set_index(["method", "shots"])["accuracy"]
    assert accuracy["macml", 10] >= 0.95
    assert accuracy["macml", 1] > accuracy["untrained", 1]
