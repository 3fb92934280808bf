from datetime import UTC, datetime
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from capture_support import save, simulate

from dea_ids.config.captures import Captures, Windowing
from dea_ids.config.reading import Reading, Split
from dea_ids.config.settings import Settings
from dea_ids.data.dataset import Dataset
from dea_ids.data.extraction import extract
from dea_ids.data.folder_labels import label_by_folder
from dea_ids.data.inspection import inspect
from dea_ids.data.pools import read_pool
from dea_ids.data.reference import DataReference
from dea_ids.data.unlabelled import open_inputs
from dea_ids.errors import InputError
from dea_ids.jobs.splits import split
from dea_ids.jobs.window_pools import PoolSettings, draw_train
from dea_ids.workflow.inputs import Inputs

BENIGN, SCAN = simulate(1000), simulate(300, "port_scan", start=1.7e9)


def rows_of(dataset):
    return pa.concat_tables(dataset.batches([*dataset.features, *dataset.identifiers])).to_pandas()


@pytest.fixture
def lan(tmp_path):
    save(tmp_path / "lan" / "Benign" / "day.pcap", BENIGN)
    save(tmp_path / "lan" / "Nmap" / "run.pcap", SCAN)
    return tmp_path / "lan"


def test_a_folders_name_is_its_label(lan):
    found = inspect(lan)
    assert (found["dataset"], found["families"]) == ("own-traffic", {"Benign": 100, "Nmap": 30})


@pytest.mark.parametrize(
    ("root", "labels"),
    [
        ("my traffic", {"a.pcap": "Benign", "b.pcap": "Benign"}),
        ("lan", {"monday/a.pcap": "Benign", "tuesday/a.pcap": "Benign"}),
        ("ddos-study", {"monday/a.pcap": "Benign"}),
        ("no_attack", {"a.pcap": "Benign"}),
        ("SYN_Flood", {"a.pcap": "SYN_Flood"}),
        ("ddos-lab", {"benign_1.pcap": "Benign", "a.pcap": "ddos-lab"}),
        ("lan", {"benign.csv": "Benign", "PortScan2.pcap.gz": "PortScan"}),
        ("lan", {"a.pcap": "Benign", "Web_DDoS/a.pcap": "Web_DDoS"}),
        ("lan", {"train/BenignTraffic/may/a.pcap": "Benign", "test/attacks/heartbleed/a.pcap": "heartbleed"}),
        ("lan", {"normal/a.pcap": "Benign", "abnormal/a.pcap": "abnormal"}),
    ],
)
def test_benign_traffic_is_not_taken_for_an_attack(root, labels):
    assert label_by_folder(Path("/data", root), list(labels), ["benign"]).by_name == labels


@pytest.mark.parametrize("names", [["mine/a.pcap", "SYN_Flood/a.pcap"], ["Benign/a.pcap", "monday.pcap"]])
def test_unclear_names_are_refused_and_assumptions_are_told(names):
    with pytest.raises(InputError, match="folder called Benign"):
        label_by_folder(Path("/data"), names, ["benign"])
    assert "Taken for benign" in label_by_folder(Path("/data"), ["mine/a.pcap"], ["benign"]).notes[0]
    assert (
        "Taken for attacks" in label_by_folder(Path("/data"), ["mine/a.pcap", "ok/a.pcap"], ["ok"]).notes[0]
    )


@pytest.mark.parametrize(
    ("name", "windowing"),
    [
        ("rows.csv", Windowing()),
        ("rows.parquet", Windowing(window=1, columns="revised")),
        ("rows.csv.gz", Windowing(window=25, by_host=True, local_networks=["10.20.0.16/28"])),
    ],
)
def test_an_extracted_table_reads_as_its_captures_do(name, windowing, lan, tmp_path):
    extract([lan], tmp_path / name, windowing)
    table, captures = Dataset(tmp_path / name), Dataset(lan, captures=windowing)
    assert (table.windowing, table.description, table.unknown_columns) == (
        windowing,
        captures.description,
        [],
    )
    pd.testing.assert_frame_equal(
        *(rows_of(each).drop(columns=["file", "row"]) for each in (table, captures))
    )


def test_unlabelled_tables_are_labelled_by_folder_and_must_agree(tmp_path):
    capture = save(tmp_path / "lan" / "day.pcap", BENIGN)
    for folder in ("normal", "Nmap"):
        extract([capture], tmp_path / "tables" / folder / "rows.csv")
    assert inspect(tmp_path / "tables")["families"] == {"Benign": 100, "Nmap": 100}
    extract([capture], tmp_path / "tables" / "Nmap" / "rows.csv", Windowing(window=20))
    with pytest.raises(InputError, match="same options"):
        inspect(tmp_path / "tables")


def test_a_table_whose_labels_are_all_blank_is_refused(lan, tmp_path):
    extract([lan], tmp_path / "rows.csv")
    pd.read_csv(tmp_path / "rows.csv").assign(label="").to_csv(tmp_path / "rows.csv")
    with pytest.raises(InputError, match=r"No row .* has a label"):
        inspect(tmp_path / "rows.csv")


def test_rotated_captures_named_one_by_one_are_read_together(tmp_path):
    paths = [
        save(tmp_path / f"lan{start}.pcap", BENIGN[start : start + 255]) for start in range(0, 1000, 255)
    ]
    (dataset,) = open_inputs(paths)
    assert rows_of(dataset)["packets"].tolist() == [10] * 100


def judged(location, labels, text, **windowing):
    labels.write_text(text, encoding="utf-8")
    return inspect(location, captures=Captures(labels=str(labels), **windowing))


def test_verdicts_by_row_from_a_spreadsheet_beside_the_captures(lan):
    text = "\ufeffFile;first_row;last_row;score;Label\r\nday.pcap;3;5;0,9;Worm\r\nday.pcap;8;8;0,8;\r\n"
    found = judged(lan, lan / "labels.csv", text + "Nmap/run.pcap;0;0;0,7;false positive\r\n")
    assert found["families"] == {"Benign": 98, "Nmap": 29, "Worm": 3}
    assert found["verdict_rows"] == {"Benign/day.pcap": [[3, 5]], "Nmap/run.pcap": [[0, 0]]}


def test_verdicts_whose_times_a_spreadsheet_has_rounded_keep_their_rows(lan, tmp_path):
    windows = rows_of(Dataset(lan / "Benign")).loc[[20, 41, 77], ["file", "row", "start_time", "end_time"]]
    windows.loc[77, "row"] = 1
    text = windows.assign(label="Worm").to_csv(index=False, float_format="%.0f")
    found = judged(lan, tmp_path / "labels.csv", text)
    assert found["verdict_rows"] == {"Benign/day.pcap": [[20, 20], [41, 41]]}
    assert "match no row here: 3." in found["notes"][-1]


def test_verdicts_by_time_and_host(lan, tmp_path):
    start, end = (datetime.fromtimestamp(BENIGN.time[index], UTC).isoformat() for index in (200, 399))
    found = judged(lan, tmp_path / "labels.csv", f"start,end,label\n{start},{end},Worm\n1,2,Worm\n")
    assert found["verdict_rows"] == {"Benign/day.pcap": [[20, 39]]}
    assert "match no row here: 2." in found["notes"][-1]

    text = "start_time,end_time,host,verdict\n0,1699999999,10.20.0.11,attack\n"
    found = judged(lan, tmp_path / "labels.csv", text, by_host=True)
    rows = rows_of(Dataset(lan / "Benign", captures=Windowing(by_host=True)))
    assert found["families"]["Attack"] == (rows["host"] == "10.20.0.11").sum() > 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("file,row\nday.pcap,1\n", "not a labels file"),
        ("file,row,label\nnight.pcap,1,Worm\n", "data row 1: 'night.pcap' is not found"),
        ("file,row,label\nday.pcap,-1,Worm\n", "not the number of a row"),
        ("file,row,label\nday.pcap,1,bengin\n", "If you mean 'benign'"),
        ("file,row,label\nday.pcap,1.000,Worm\n", "decimal or thousands"),
        ("start,end,label\n45244.92,45244.93,Worm\n", "spreadsheet's date"),
        ("row,label\n1,Worm\n", "needs a file and a row"),
        ("start,end,label\n9,8,Worm\n", "before start_time"),
        ("start,end,label\nnoon,8,Worm\n", "'noon' is not a time"),
    ],
)
def test_bad_labels_files_are_refused(text, message, lan, tmp_path):
    with pytest.raises(InputError, match=message):
        judged(lan, tmp_path / "labels.csv", text)


def test_verdicts_on_new_traffic_reach_the_training_side_alone(lan, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    new = save(tmp_path / "new.pcap", simulate(500, "web_injection", start=1.71e9))
    labels = tmp_path / "labels.csv"
    labels.write_text("file,row,label\nnew.pcap,7,Probe\nnew.pcap,9,benign\n")
    settings = Settings(target=str(lan), captures=Captures(labels=str(labels)))
    inputs = Inputs(settings)
    Path("results/split/target").mkdir(parents=True)
    data = {side: inputs.side("target", side) for side in ("train", "test")}
    paths = [Path(each.files[0]) for each in data.values()]
    split(DataReference(**inputs.raw("target", "all").reference), Split(), False, 0, *paths)

    train, test = (DataReference(**each.reference).open() for each in data.values())
    added = rows_of(train).query("file == @new.as_posix()")
    assert added[["row", "family"]].to_numpy().tolist() == [[7, "Probe"], [9, "Benign"]]
    np.testing.assert_array_equal(added["Rate"], rows_of(Dataset(new))["Rate"][[7, 9]])
    assert str(new) not in set(rows_of(test)["file"])
    assert train.windowing == Windowing()

    labels.write_text("file,row,label\nnew.pcap,7,benign\n")
    assert Inputs(settings).side("target", "train") != data["train"]


def test_a_verdict_on_a_test_file_does_not_open_it_for_training(tmp_path):
    save(tmp_path / "lan" / "train" / "a.pcap", BENIGN)
    sealed = save(tmp_path / "lan" / "test" / "a.pcap", SCAN)
    (tmp_path / "labels.csv").write_text(f"file,row,label\n{sealed},0,Worm\n")
    inputs = Inputs(
        Settings(target=str(tmp_path / "lan"), captures=Captures(labels=str(tmp_path / "labels.csv")))
    )
    train, test = (DataReference(**inputs.side("target", side).reference) for side in ("train", "test"))
    assert (rows_of(test.open())["family"] == "Worm").sum() == 1
    sealed.write_bytes(b"unreadable")
    assert set(rows_of(train.open())["family"]) == {"Benign"}


def split_with_verdicts(lan, text):
    Path("labels.csv").write_text(text)
    inputs = Inputs(Settings(target=str(lan), captures=Captures(labels="labels.csv")))
    Path("results/split/target").mkdir(parents=True)
    data = [inputs.side("target", side) for side in ("train", "test")]
    paths = [Path(each.files[0]) for each in data]
    split(DataReference(**inputs.raw("target", "all").reference), Split(), False, 0, *paths)
    return [DataReference(**each.reference) for each in data]


def test_every_verdict_reaches_the_fit_past_the_split_and_the_caps(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save(tmp_path / "lan" / "day.pcap", simulate(20_000))
    save(tmp_path / "new.pcap", simulate(500, start=1.71e9))
    verdicts = {("day.pcap", row): "benign" for row in range(5, 2000, 200)}
    verdicts |= {("day.pcap", row): "Worm" for row in range(7, 2000, 20)}
    verdicts |= {(str(tmp_path / "new.pcap"), row): "benign" for row in (3, 30)}
    lines = "".join(f"{file},{row},{label}\n" for (file, row), label in verdicts.items())
    train, test = split_with_verdicts(tmp_path / "lan", "file,row,label\n" + lines)
    caps = PoolSettings(window_packets=None, benign_windows=100, class_windows=50, seed=0)
    draw_train(train, caps, tmp_path / "published.parquet", tmp_path / "equal.parquet")

    pool = read_pool(tmp_path / "equal.parquet")
    assert verdicts.keys() <= set(zip(pool["file"], pool["row"], strict=True))
    assert len(pool) <= 100 + len(verdicts)
    assert rows_of(test.open())["family"].value_counts(normalize=True).to_dict() == {"Benign": 1}


def test_verdicts_on_all_traffic_still_leave_rows_to_test_on(lan, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    text = "file,first_row,last_row,label\nday.pcap,0,99,benign\nrun.pcap,0,29,Worm\n"
    assert set(rows_of(split_with_verdicts(lan, text)[1].open())["family"]) == {"Benign"}
    assert "too little to test on" in capsys.readouterr().out


def test_verdicts_on_new_rows_of_an_own_table_need_no_label_column(tmp_path):
    (tmp_path / "own.csv").write_text("bytes,proto,verdict\n5,tcp,normal\n6,udp,normal\n")
    (tmp_path / "new.csv").write_text("proto,bytes\ntcp,7\nudp,8\n")
    (tmp_path / "labels.csv").write_text("file,row,label\nnew.csv,1,Worm\n")
    captures = Captures(labels=str(tmp_path / "labels.csv"))
    found = inspect(tmp_path / "own.csv", Reading(label_column="verdict"), captures)
    assert found["families"] == {"Benign": 2, "Worm": 1}
