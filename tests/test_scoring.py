import io
import json
import shutil
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from detector_support import fit_detector, write_headers
from hypothesis import given
from hypothesis import strategies as st
from support import DATA, call, command, needs_real_data

import dea_ids
from dea_ids import InputError
from dea_ids.cli import main
from dea_ids.detector.incidents import STREAM, Incidents
from dea_ids.detector.periods import MOST_PERIODS, Length, few_periods, periods_of
from dea_ids.seeds import random_stream
from dea_ids.traffic.packets import Packets
from dea_ids.traffic.simulator.attacks import ATTACKS, attack_traffic
from dea_ids.traffic.simulator.networks import CLINIC, SMART_HOME, benign_traffic

COLUMNS = ["file", "first_row", "last_row", "score", "alert", "sustained", "family"]
LATER, INTRUDER = CLINIC.epoch + 86_400, "10.20.0.221"


def cli(*arguments):
    """The exit code, or the error message."""
    with pytest.raises(SystemExit) as stop:
        main(list(map(str, arguments)))
    return stop.value.code


def benign(start, seconds, network=CLINIC):
    return benign_traffic(random_stream(0, int(start)), network, start, seconds)


@pytest.fixture(scope="module")
def of_tables(small_demo, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tables")
    fit_detector(small_demo / "target", folder, window_packets=100)
    return folder / "detector"


@pytest.fixture(scope="module")
def of_captures(tmp_path_factory):
    folder = tmp_path_factory.mktemp("captures")
    write_headers(benign(CLINIC.epoch, 1800), folder / "benign/day.pcap")
    fit_detector(folder / "benign", folder, budget=0.002, reference={"captures": {"by_host": True}})
    return folder / "detector"


@pytest.fixture(scope="module")
def scanned():
    """Five minutes, with a scan in the third."""
    slow = replace(ATTACKS["port_scan"], per_second=2)
    scan = attack_traffic(random_stream(0), CLINIC, slow, LATER + 120, 60)
    return Packets.concatenate([benign(LATER, 300), scan]).in_time_order()


@pytest.fixture
def benign_rows(small_demo):
    return small_demo / "target/test/Benign_test.pcap.csv"


def test_scores_a_folder_to_csv_and_parquet_alike(of_tables, small_demo, tmp_path):
    for name in ("scores.csv", "scores.parquet"):
        assert cli("score", of_tables, small_demo / "target/test", "-o", tmp_path / name) == 0
    scores = pd.read_csv(tmp_path / "scores.csv", keep_default_na=False)
    assert list(scores) == COLUMNS
    pd.testing.assert_frame_equal(scores, pd.read_parquet(tmp_path / "scores.parquet"), check_dtype=False)
    floods, quiet = (scores[scores["file"].str.contains(name)] for name in ("DoS-SYN", "Benign"))
    assert set(quiet["last_row"] - quiet["first_row"]) == {9}
    assert (floods["last_row"] == floods["first_row"]).all()
    assert floods["alert"].mean() > 0.9 > 0.2 > quiet["alert"].mean()


def test_batches_change_nothing(of_tables, small_demo, monkeypatch):
    whole = dea_ids.score(of_tables, small_demo / "target/test")
    monkeypatch.setattr("dea_ids.detector.batching.BATCH_ROWS", 1)
    monkeypatch.setattr("dea_ids.data.csv_file.BLOCK_BYTES", 30_000)
    pd.testing.assert_frame_equal(dea_ids.score(of_tables, small_demo / "target/test"), whole)


def test_reasons_name_what_a_column_holds(of_captures, tmp_path):
    packets = benign(LATER, 60)
    odd = write_headers(
        replace(packets, ttl=np.where(packets.is_arp, 0, 3).astype(packets.ttl.dtype)), tmp_path / "a.pcap"
    )
    scores = dea_ids.score(of_captures, odd, explain=True)
    flagged = (scores["alert"] | scores["sustained"]) == 1
    assert scores.loc[flagged, "reason_1"].str.startswith("time to live: ").mean() > 0.8
    assert ((scores["reason_1"] != "") == flagged).all()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda rows: rows.drop(columns="Duration"), "lacks columns that the detector needs: Duration"),
        (lambda rows: rows.drop(columns="Number"), "lacks the column 'Number'"),
        (lambda rows: rows.sample(frac=1, random_state=0), "do not follow each other"),
        (lambda rows: rows.head(5), "no full window of 100 packets"),
        (lambda rows: rows.iloc[:, :2], "no known data set .* The detector needs"),
    ],
)
def test_a_refusal_says_why_and_keeps_the_earlier_results(of_tables, benign_rows, tmp_path, change, message):
    change(pd.read_csv(benign_rows)).to_csv(tmp_path / "new.csv", index=False)
    outputs = [tmp_path / "scores.csv", tmp_path / "events.jsonl"]
    for output in outputs:
        output.write_text("earlier")
    with pytest.raises(InputError, match=message):
        dea_ids.score(of_tables, tmp_path / "new.csv")
    assert "Error" in cli(
        "score", of_tables, tmp_path / "new.csv", "-o", outputs[0], "--incidents", outputs[1]
    )
    assert [output.read_text() for output in outputs] == ["earlier"] * 2


def test_a_few_benign_rows_shuffled_among_floods_are_not_passed_over(of_tables, benign_rows, tmp_path):
    floods = pd.concat(map(pd.read_csv, benign_rows.parent.glob("TCP_IP*")))
    mixed = pd.concat([pd.read_csv(benign_rows).head(60), *[floods] * 10]).sample(frac=1, random_state=0)
    mixed.to_csv(tmp_path / "mixed.csv", index=False)
    assert "60 smaller rows do not follow each other" in cli("score", of_tables, tmp_path / "mixed.csv")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"columns": "revised", "by_host": True}, "another release"),
        ({}, "10-packet windows of the whole link, but the detector reads 10-packet windows by host"),
        ({"by_host": True, "window": 100}, "has 100-packet windows"),
    ],
)
def test_windows_that_were_made_another_way_are_refused(of_captures, scanned, tmp_path, options, message):
    dea_ids.extract(write_headers(scanned, tmp_path / "a.pcap"), tmp_path / "a.csv", **options)
    assert message in cli("score", of_captures, tmp_path / "a.csv")


def test_no_output_replaces_an_input_or_a_detector(of_tables, benign_rows, tmp_path):
    table, detector = shutil.copy(benign_rows, tmp_path), shutil.copytree(of_tables, tmp_path / "detector")
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.*")}
    assert "also an input" in cli("score", detector, table, "-o", table)
    assert "also an input" in cli("score", detector, table, "--incidents", table)
    assert "detector's folder" in cli("score", detector, table, "-o", detector / "detector.json")
    assert "both" in cli("score", detector, table, "-o", tmp_path / "x", "--incidents", tmp_path / "x")
    assert "exists already" in cli("recalibrate", detector, table, "-o", detector)
    assert "outside" in cli("recalibrate", detector, table, "-o", detector / "new")
    assert {path: path.read_bytes() for path in tmp_path.rglob("*.*")} == before


@pytest.mark.parametrize("name", ["score", "monitor"])
def test_a_damaged_or_newer_detector_is_named(of_tables, benign_rows, tmp_path, name):
    detector = shutil.copytree(of_tables, tmp_path / "detector")
    manifest = json.loads((detector / "detector.json").read_text())
    (detector / "benign_reference.parquet").write_bytes(b"PAR1")
    assert "damaged" in cli(name, detector, benign_rows)
    (detector / "detector.json").write_text(json.dumps(manifest | {"format_version": 99}))
    assert "format version 99" in cli(name, detector, benign_rows)
    assert "is no detector" in cli(name, benign_rows, detector)


def test_a_table_of_ones_own_needs_no_label_to_be_scored(tmp_path):
    random, attack = np.random.default_rng(0), np.arange(1200) >= 900
    rows = pd.DataFrame({"bytes": random.lognormal(3 + 4 * attack), "score": random.choice(["a", "b"], 1200)})
    rows.assign(kind=np.where(attack, "=evil", "benign")).to_csv(tmp_path / "train.csv", index=False)
    fit_detector(tmp_path / "train.csv", tmp_path, reference={"reading": {"label_column": "kind"}})
    rows.assign(note=1).iloc[:, ::-1].to_csv(tmp_path / "new.csv", index=False)
    assert (
        cli("score", tmp_path / "detector", tmp_path / "new.csv", "-o", tmp_path / "out.csv", "--explain")
        == 0
    )
    scores = pd.read_csv(tmp_path / "out.csv")
    assert scores["alert"][attack].mean() > 0.7 > 0.05 > scores["alert"][~attack].mean()
    assert scores["family"].mode()[0] == "'=evil"


def test_a_capture_its_rotation_and_its_table_give_one_result(of_captures, scanned, tmp_path):
    whole, cut = (
        write_headers(scanned, tmp_path / "whole.pcap"),
        int(np.searchsorted(scanned.time, LATER + 150)),
    )
    write_headers(scanned[:cut], tmp_path / "rotated/part1.pcap")
    write_headers(scanned[cut:], tmp_path / "rotated/part2.pcap")
    dea_ids.extract(whole, tmp_path / "whole.csv", by_host=True)
    expected = dea_ids.score(of_captures, whole).iloc[:, 3:]
    for other in ("rotated", "whole.csv"):
        pd.testing.assert_frame_equal(dea_ids.score(of_captures, tmp_path / other).iloc[:, 3:], expected)
    scan = max(dea_ids.incidents(of_captures, tmp_path / "rotated"), key=lambda event: event["windows"])
    assert scan["hosts"][0] == INTRUDER
    assert scan["file"] != scan["last_file"]
    assert pd.Timestamp(scan["start_time"]).timestamp() == pytest.approx(LATER + 120, abs=5)
    assert pd.Timestamp(scan["end_time"]).timestamp() == pytest.approx(LATER + 180, abs=5)


def test_a_pipe_gives_results_and_opens_an_incident_before_it_ends(of_captures, scanned, tmp_path):
    capture = write_headers(scanned[scanned.time < LATER + 150], tmp_path / "a.pcap")
    events = tmp_path / "events.jsonl"
    arguments = command("dea_ids", "score", of_captures, "-", "--incidents", events)
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=(tmp_path / "out").open("wb")) as process:
        process.stdin.write(capture.read_bytes())
        process.stdin.flush()
        expected = len(dea_ids.score(of_captures, capture))
        for _ in range(600):
            if (tmp_path / "out").read_bytes().count(b"\n") > expected:
                break
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(0.1)
        early_rows, early_events = len(pd.read_csv(tmp_path / "out")), events.read_text()
    assert early_rows == expected
    statuses = [
        {event["status"] for event in map(json.loads, text.splitlines()) if event["hosts"][0] == INTRUDER}
        for text in (early_events, events.read_text())
    ]
    assert statuses == [{"open"}, {"open", "closed"}]


@pytest.mark.parametrize("bytes_at_once", [700, 1 << 20])
def test_a_table_on_a_pipe_scores_as_the_file_does(of_tables, benign_rows, monkeypatch, bytes_at_once):
    class Trickle(io.FileIO):
        def readinto(self, buffer):
            return super().readinto(memoryview(buffer)[:bytes_at_once])

    with io.TextIOWrapper(io.BufferedReader(Trickle(benign_rows))) as pipe:
        monkeypatch.setattr(sys, "stdin", pipe)
        piped = dea_ids.score(of_tables, "-")
    pd.testing.assert_frame_equal(piped.iloc[:, 1:], dea_ids.score(of_tables, benign_rows).iloc[:, 1:])


WINDOWS = st.lists(
    st.tuples(st.integers(0, 50), st.sampled_from("ab"), st.booleans()), min_size=1, max_size=40
)


@given(WINDOWS, st.integers(1, 40))
def test_incidents_are_the_runs_of_each_host_however_they_are_batched(windows, size):
    rows = pd.DataFrame(windows, columns=["end_time", "host", "sustained"])
    rows = rows.assign(end_time=rows["end_time"].cumsum() * 1.0, first_row=rows.index, last_row=rows.index)
    rows = rows.assign(start_time=rows["end_time"], file="f", family="x", score=1.0, **{STREAM: "1"})
    table, merger = pa.Table.from_pandas(rows), Incidents(gap=60)
    events = [
        event for start in range(0, len(rows), size) for event in merger.add(table[start : start + size])
    ]
    flagged = rows[rows["sustained"]]
    run = (flagged.groupby("host")["end_time"].diff() > 60).groupby(flagged["host"]).cumsum()
    expected = {(each.index[0], each.index[-1], len(each)) for _, each in flagged.groupby(["host", run])}
    assert {
        (each["first_row"], each["last_row"], each["windows"]) for each in events + merger.finish()
    } == expected


@given(st.lists(st.integers(1, 700), min_size=1, max_size=8))
def test_periods_hold_every_window_once(sizes):
    batches = [
        (pa.table({"row": np.arange(size)}), np.zeros((1, size)), np.ones(size, bool)) for size in sizes
    ]
    periods = few_periods(periods_of(batches, Length(20)))
    assert sum(each.windows for each in periods) == sum(each.alerts for each in periods) == sum(sizes)
    assert len(periods) <= MOST_PERIODS
    assert min(each.windows for each in periods) >= min(20, sum(sizes))


def test_monitor_is_quiet_then_speaks_up_and_recalibration_settles_it(of_captures, tmp_path, capsys):
    alike = write_headers(benign(LATER, 900), tmp_path / "alike.pcap")
    assert cli("monitor", of_captures, alike, "--quiet", "--period", "5m") == 0
    assert capsys.readouterr() == ("", "")
    changed, later = (
        write_headers(benign(LATER + at, 300, SMART_HOME), tmp_path / f"{at}.pcap") for at in (0, 9000)
    )
    assert cli("monitor", of_captures, changed, "--json") == 3
    found = json.loads(capsys.readouterr().out)
    assert found["over_budget"]
    assert "HTTPS" in [shift["feature"] for shift in found["moved"]]
    assert cli("monitor", of_captures, changed) == 3
    assert "share of packets on TCP port 443 (HTTPS)" in capsys.readouterr().out
    assert cli("recalibrate", of_captures, changed, "-o", tmp_path / "new", "--fpr-budget", 0.01) == 0
    assert "may hold an attack" in capsys.readouterr().err
    assert not dea_ids.monitor(tmp_path / "new", later).drifted


def test_a_period_in_time_needs_times(of_tables, benign_rows):
    assert "no times" in cli("monitor", of_tables, benign_rows, "--period", "1h")
    assert "no period" in cli("monitor", of_tables, benign_rows, "--period", "soon")


def test_scoring_imports_no_library_for_fitting(of_tables, benign_rows):
    script = "import sys, dea_ids; dea_ids.score(*sys.argv[1:]); "
    script += "print({'xgboost', 'sklearn', 'scipy'} & set(sys.modules))"
    assert "set()" in call([sys.executable, "-c", script, of_tables, benign_rows]).stdout


@needs_real_data
def test_monitor_finds_the_real_drift(tmp_path):
    rows = pd.read_csv(next((DATA / "ciciomt2024").rglob("Benign_train.pcap.csv")))
    parts = {"Benign": rows[:5000], "alike": rows[5000:9000], "downloads": rows[10_000:]}
    for name, part in parts.items():
        part.to_csv(tmp_path / f"{name}.csv", index=False)
    detector = fit_detector(tmp_path / "Benign.csv", tmp_path)
    assert not dea_ids.monitor(detector, tmp_path / "alike.csv").drifted
    assert dea_ids.monitor(detector, tmp_path / "downloads.csv").over_budget


def test_a_lack_of_memory_is_one_line(monkeypatch, tmp_path):
    monkeypatch.setattr("dea_ids.data.inspection.inspect", lambda *_: np.empty(1 << 60, np.uint8))
    assert cli("inspect", tmp_path).startswith("Error: Out of memory. Unable to allocate")
