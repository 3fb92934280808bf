"""The main job through Snakemake: its seal, its reruns, and what a fault leaves behind."""

import os
import re
import shutil
import signal
import subprocess
import time
import zipfile

import pandas as pd
import pytest
from support import DATA, ROOT, call, dea_ids, needs_real_data, snakemake, snakemake_command

TABLE16 = "results/tables/table16.csv"
MAIN_MODELS = ("results/models/all_features", "results/models/stable_features")
QUICK = {"xgboost": "{n_estimators: 20}"}


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and not path.name.startswith("."))
    return {path.relative_to(folder): path.read_bytes() for path in files}


def planned(workdir, *arguments, **config):
    """The outputs that a run would make."""
    plan = snakemake(workdir, TABLE16, "--dry-run", *arguments, **config).stdout
    return {name for line in re.findall(r"^\s+output: (.*)", plan, re.M) for name in line.split(", ")}


@pytest.fixture(scope="module")
def built(small_demo, tmp_path_factory):
    """A finished run, in folders whose names a shell or a template would stumble on."""
    folder = tmp_path_factory.mktemp("run") / "l'été {x}; rm $y"
    shutil.copytree(small_demo, folder / "data")
    config = {"source": folder / "data/source", "target": "data/target", **QUICK}
    snakemake(folder, TABLE16, "--cores", 2, **config)
    return folder, config


def test_table16_has_its_public_form_and_says_that_it_is_synthetic(built):
    table = pd.read_csv(built[0] / TABLE16)
    assert list(table) == ["family", "n", "baseline", "stable_only", "fewshot", "fewshot_stable"]
    assert table["family"].tolist()[::3] == ["Benign", "Recon", "TCP_IP-DDoS", "worst_recall"]
    assert table["baseline"].iloc[-2] == pytest.approx(table["baseline"][1:-2].mean())
    assert "SYNTHETIC" in (built[0] / "results/SYNTHETIC.txt").read_text()


def test_a_second_run_does_nothing(built):
    assert planned(built[0], **built[1]) == set()


def test_the_ks_threshold_reruns_the_stable_models_only(built):
    outputs = planned(built[0], **built[1], ks_threshold=0.2)
    assert "results/models/stable_features" in outputs
    assert not [name for name in outputs if "pools" in name or "all_features" in name]


def test_a_test_file_that_is_replaced_by_an_older_one_reruns_the_evaluation_only(built):
    path = built[0] / "data/target/test/Benign_test.pcap.csv"
    before = path.stat()
    os.utime(path, (0, 0))
    outputs = planned(built[0], **built[1])
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert {"results/pools/target_test.parquet", TABLE16} <= outputs
    assert not [name for name in outputs if "models" in name]


def test_another_data_folder_reruns_the_models(built, small_demo):
    assert set(MAIN_MODELS) <= planned(built[0], **built[1] | {"source": small_demo / "source"})


def test_changed_code_reruns_its_stage_and_no_earlier_one(built, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "src", tmp_path / "src")
    for name in ("resources", "scripts", "envs"):
        (tmp_path / name).symlink_to(ROOT / name)
    with (tmp_path / "src/dea_ids/models/classifiers/balanced_xgboost.py").open("a") as module:
        module.write("CHANGED = True\n")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "src"))
    outputs = planned(built[0], "--rerun-triggers", "params", **built[1])
    assert set(MAIN_MODELS) <= outputs
    assert not [name for name in outputs if "pools" in name or "drift" in name]


def test_a_killed_run_on_one_core_with_garbage_test_files_ends_in_the_same_models(
    built, small_demo, tmp_path
):
    shutil.copytree(small_demo, tmp_path / "data")
    for path in (tmp_path / "data/target/test").glob("*.csv"):
        path.write_bytes(b"\x00garbage")
    config = {"source": "data/source", "target": "data/target", **QUICK}
    arguments = (*MAIN_MODELS, "--cores", 1)
    command = snakemake_command(*arguments, **config)
    run = subprocess.Popen(command, cwd=tmp_path, start_new_session=True, stderr=subprocess.DEVNULL)
    while run.poll() is None and not list(tmp_path.glob("results/models/.*.partial")):
        time.sleep(0.01)
    os.killpg(run.pid, signal.SIGSTOP)
    second = call(command, tmp_path, check=False)
    os.killpg(run.pid, signal.SIGKILL)
    run.wait()
    assert second.returncode and "Another run is working in this folder" in second.stdout
    assert not any((tmp_path / folder).exists() for folder in MAIN_MODELS)

    snakemake(tmp_path, *arguments, **config)
    assert contents(tmp_path / "results/models") == contents(built[0] / "results/models")
    assert not list(tmp_path.rglob("*.partial"))

    failed = snakemake(tmp_path, TABLE16, check=False, **config)
    assert re.search(r"Error: .*_test\.pcap\.csv", failed.stdout)
    assert "Traceback" not in failed.stdout


def test_a_zip_that_holds_the_split_gives_the_same_test_pool(built, small_demo, tmp_path):
    with zipfile.ZipFile(tmp_path / "download.zip", "w") as archive:
        for path in (small_demo / "target").rglob("*.csv"):
            archive.write(path, path.relative_to(small_demo))
    pool = "results/pools/target_test.parquet"
    dea_ids(
        "run",
        "--source",
        small_demo / "source",
        "--target",
        "download.zip",
        "--workdir",
        "w",
        pool,
        cwd=tmp_path,
    )
    found, expected = (
        pd.read_parquet(folder / pool).drop(columns="file") for folder in (tmp_path / "w", built[0])
    )
    pd.testing.assert_frame_equal(found, expected)


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"sorce": "x"}, "Did you mean 'source'?"),
        ({"source": "nowhere"}, "nowhere does not exist"),
        ({"target": "data/target"}, "needs the data 'source'"),
    ],
)
def test_a_wrong_call_gets_one_message(config, message, built):
    failed = snakemake(built[0], TABLE16, check=False, **config)
    assert failed.returncode and message in failed.stdout
    assert "Traceback" not in failed.stdout


# Seen with an independent script over a few seeds: baseline, stable_only, fewshot, fewshot_stable.
REAL_RANGES = {
    "Benign": [(0.59, 0.72), (0.0002, 0.0002), (0.04, 0.05), (0.03, 0.04)],
    "ARP_Spoofing": [(0.80, 0.85), (0, 0), (0.74, 0.82), (0.03, 0.06)],
    "MQTT-Malformed_Data": [(0.59, 0.61), (0.03, 0.08), (0.74, 0.78), (0.19, 0.20)],
    "Recon": [(0.87, 0.90), (0.58, 0.60), (0.80, 0.87), (0.75, 0.76)],
    "MQTT-DDoS": [(0.999, 1)] * 4,
    "MQTT-DoS": [(0.999, 1)] * 4,
}


@needs_real_data
def test_table16_on_the_real_slices(tmp_path):
    snakemake(tmp_path, TABLE16, source=DATA / "ciciot2023", target=DATA / "ciciomt2024")
    table = pd.read_csv(tmp_path / TABLE16, index_col="family").drop(columns="n")
    for family, ranges in REAL_RANGES.items():
        for value, (low, high) in zip(table.loc[family], ranges, strict=True):
            assert low - 0.05 <= value <= high + 0.05, family
    assert table.loc["Benign", "stable_only"] <= 0.0022
    assert not (tmp_path / "results/SYNTHETIC.txt").exists()
