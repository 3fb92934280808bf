import csv
import gzip
import io
import json
import lzma
import shutil
import sys
import tempfile
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import DATA, dea_ids, needs_real_data

from dea_ids.config.reading import Reading
from dea_ids.data import csv_file, parsing
from dea_ids.data.dataset import Dataset
from dea_ids.data.files import list_files
from dea_ids.data.inspection import inspect
from dea_ids.data.pairing import pair
from dea_ids.data.reference import DataReference
from dea_ids.data.sampling import uniform_sample
from dea_ids.errors import InputError

OWN = Reading(label_column="verdict")


def read(path, reading=None):
    dataset = Dataset(path, reading=reading)
    return pd.concat([batch.to_pandas() for batch in dataset.batches()], ignore_index=True).drop(
        columns="file"
    )


def sample(path):
    return uniform_sample(Dataset(path), 20, np.random.default_rng(1)).drop_columns("file").to_pandas()


@pytest.fixture(scope="module")
def rows(small_demo):
    return pd.read_csv(small_demo / "source/part-00000.csv", nrows=60)


@pytest.fixture
def clean(rows, tmp_path):
    rows.to_csv(tmp_path / "clean.csv", index=False)
    return tmp_path / "clean.csv"


def text(rows, **options):
    return rows.to_csv(**{"index": False} | options).encode()


def zipped(content):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("data/part.csv", content)
        archive.writestr("__MACOSX/data/._part.csv", b"\0")
    return buffer.getvalue()


FORMS = {
    "gzip": lambda rows: gzip.compress(text(rows)),
    "xz": lambda rows: lzma.compress(text(rows)),
    "zip": lambda rows: zipped(text(rows)),
    "parquet": lambda rows: rows.to_parquet(),
    "parquet in a zip": lambda rows: zipped(rows.to_parquet()),
    "German spreadsheet": lambda rows: (
        b"\xef\xbb\xbf" + text(rows, sep=";", decimal=",", lineterminator="\r\n")
    ),
    "title and empty rows": lambda rows: (
        b"My export" + b"," * 46 + b"\n\n" + text(rows).replace(b"\n", b"\n" + b"," * 46 + b"\n")
    ),
    "index column": lambda rows: text(rows, index=True),
    "row names": lambda rows: text(rows, index=True)[1:],
    "all quoted": lambda rows: text(rows, quoting=csv.QUOTE_ALL),
    "tabs": lambda rows: text(rows, sep="\t"),
    "old Mac": lambda rows: text(rows, lineterminator="\r"),
    "other order and case": lambda rows: text(
        rows.iloc[:, ::-1].rename(columns=lambda name: f" {name.upper()}")
    ),
    "upper-case labels": lambda rows: text(rows.assign(label=rows["label"].str.upper())),
    "joined files": lambda rows: text(rows[:25]) + b"\xef\xbb\xbf" + text(rows[25:]),
    "no last line end": lambda rows: text(rows).rstrip(),
    "cut last line": lambda rows: text(rows) + b"0.5,12",
    "cut last label": lambda rows: (
        text(rows) + text(rows[rows["label"] == "BenignTraffic"][:1], header=False)[:-4]
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_rows_and_the_same_sample(form, rows, clean, tmp_path):
    (path := tmp_path / "saved.csv").write_bytes(FORMS[form](rows))
    pd.testing.assert_frame_equal(read(path), read(clean))
    pd.testing.assert_frame_equal(sample(path), sample(clean))


def test_what_is_dropped_or_missing_is_counted(rows, tmp_path):
    faulty = rows.copy()
    faulty.loc[0, "Rate"], faulty.loc[1, "Std"], faulty.loc[2, "label"] = np.inf, np.nan, None
    (path := tmp_path / "faulty.csv").write_bytes(text(faulty) + b"\n,,,\n" + text(rows[:1]) + b"1,2")
    found = json.loads(dea_ids("inspect", path, "--json").stdout)
    assert found["dropped"] == {"empty row": 2, "repeated header": 1, "cut last line": 1, "no label": 1}
    assert (found["infinite_cells"], found["missing_cells"]) == ({"Rate": 1}, {"Std": 1})
    assert found["rows"] == sum(found["families"].values()) == 60


FAULTS = {
    "Git LFS pointer": lambda rows: b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n",
    "is empty": lambda rows: b"",
    "no rows": lambda rows: text(rows[:0]),
    "Did you mean 'BenignTraffic'": lambda rows: text(rows.assign(label="BeningTraffic")),
    "row 3, column 'Rate', holds 'fast'": lambda rows: text(rows.assign(Rate=[1, 2, "fast", *range(57)])),
    "row 11 has 2 cells": lambda rows: text(rows[:10]) + b"1,2\n" + text(rows[10:], header=False),
    "not its values": lambda rows: text(rows.assign(Variance=5000.5, Number=5.5)),
    "twice": lambda rows: text(rows.rename(columns={"Srate": "Rate"})),
    "no 'label' column": lambda rows: text(rows.drop(columns="label")),
    "damaged": lambda rows: gzip.compress(text(rows))[:-200],
    "UTF-8": lambda rows: text(rows).decode().encode("utf-16"),
    "over 1 MiB": lambda rows: text(rows) + b"1" * 3_000_000,
    "no known data set": lambda rows: b"a,b\n1,2\n",
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_fault_is_named_with_its_file(cause, rows, tmp_path):
    (path := tmp_path / "faulty.csv").write_bytes(FAULTS[cause](rows))
    with pytest.raises(InputError, match=rf"faulty\.csv.*{cause}"):
        read(path)


def test_a_number_that_could_be_thousands_is_not_guessed(tmp_path):
    (path := tmp_path / "own.csv").write_text("bytes;verdict\n1.234;normal\n7;scan\n")
    with pytest.raises(InputError, match="decimal or thousands"):
        read(path, OWN)
    path.write_text("bytes;verdict\n1.234;normal\n0,5;scan\n")
    assert read(path, OWN)["bytes"].tolist() == [1234, 0.5]


def test_a_missing_column_is_never_invented(rows, tmp_path):
    rows.to_csv(tmp_path / "a.csv", index=False)
    rows.drop(columns="Rate").to_csv(tmp_path / "b.csv", index=False)
    with pytest.raises(InputError, match=r"b\.csv lacks .*Rate"):
        Dataset(tmp_path)


def test_float_noise_is_removed(rows, tmp_path):
    rows.assign(TCP=0.8999999999999999).to_csv(tmp_path / "noisy.csv", index=False)
    assert set(read(tmp_path / "noisy.csv")["TCP"]) == {0.9}


@given(
    st.lists(
        st.tuples(
            st.integers(-(10**9), 10**9),
            st.text('ab ,;"\n=é', max_size=6),
            st.sampled_from(["normal", "scan"]),
        ),
        min_size=1,
        max_size=80,
    ),
    st.sampled_from([(",", "."), (";", ","), ("\t", ".")]),
    st.integers(8, 200),
)
def test_own_tables_survive_any_block_size(entries, dialect, block_bytes):
    table = pd.DataFrame(
        [(size / 100 + 0.00001, f"x{note}x", verdict) for size, note, verdict in entries],
        columns=["size", "note", "verdict"],
    )
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        patch.setattr(csv_file, "BLOCK_BYTES", block_bytes)
        table.to_csv(path := Path(folder, "own.csv"), sep=dialect[0], decimal=dialect[1], index=False)
        found = read(path, OWN)
    np.testing.assert_allclose(found["size"], table["size"], atol=1e-8)
    assert found["note"].tolist() == table["note"].tolist()
    assert (found["family"] == "Benign").tolist() == (table["verdict"] == "normal").tolist()
    assert found["row"].tolist() == list(range(len(table)))


@pytest.mark.parametrize(
    ("names", "train", "test"),
    [
        (["CSV/Train/a.csv", "CSV/TEST/a.csv", "profiling/b.csv", "PCAP/train/a.pcap"], [0], [1]),
        (["train/train.csv", "test/test.csv", "validation/validation.csv"], [0], [1]),
        (["KDDTrain+.txt", "KDDTest+.txt", "README.txt"], [0], [1]),
        (["Merged01.csv", "XSS/XSS.pcap.csv"], [0], []),
        (["a.csv", "a.csv.gz", "a.zip", "._a.csv"], [0], []),
        (["monday.csv", "speed_test.csv", "train_test_network.csv"], [0, 1, 2], []),
    ],
)
def test_packagings(names, train, test, tmp_path):
    for name in names:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    listing = list_files(tmp_path)
    assert (listing.names("train"), listing.names("test")) == (
        [names[i] for i in train],
        [names[i] for i in test],
    )


def test_labels_come_from_names_with_capture_numbers(small_demo, tmp_path):
    for name in ("TCP_IP-DDoS-ICMP1_train.pcap.csv", "TCP_IP-DDoS-ICMP8_train.pcap.csv"):
        shutil.copy(small_demo / "target/train/TCP_IP-DDoS-ICMP_train.pcap.csv", tmp_path / name)
    assert inspect(tmp_path / "*ICMP*.csv")["labels"] == {"TCP_IP-DDoS-ICMP": 80}


@needs_real_data
@pytest.mark.parametrize(
    ("folder", "dataset", "count", "families"),
    [
        ("ciciot2023", "ciciot2023", 31_849, 8),
        ("ciciot2023-all-columns", "ciciot2023", 500, 7),
        ("ciciot2023-revised", "ciciot2023-revised", 11_104, 1),
        ("ciciomt2024", "ciciomt2024", 108_693, 6),
        ("ciciomt2024-revised", "ciciomt2024-revised", 91_801, 8),
        ("ciciomt2024-bluetooth", "ciciomt2024-bluetooth", 31_703, 2),
        ("cic-ids2017", "cic-ids2017", 12_001, 7),
        ("cic-ids2017-web", "cic-ids2017", 7_267, 2),
        ("cse-cic-ids2018", "cse-cic-ids2018", 9_877, 7),
        ("cse-cic-ids2018-parquet", "cse-cic-ids2018", 6_053, 2),
        ("ton-iot", "ton-iot", 211_043, 10),
        ("nsl-kdd", "nsl-kdd", 47_736, 5),
    ],
)
def test_real_slices_are_recognised(folder, dataset, count, families):
    found = inspect(DATA / folder)
    assert (found["dataset"], found["rows"], len(found["families"])) == (dataset, count, families)
    assert found["unknown_columns"] == []


@needs_real_data
def test_the_revised_release_is_paired_by_meaning():
    paired = pair(Dataset(DATA / "ciciot2023-revised"), Dataset(DATA / "ciciomt2024", "train"))
    assert len(paired.common) == 23
    assert {"Duration", "Tot size", "TCP", "syn_flag_number"} <= paired.common.keys()
    assert {"Header_Length", "Rate", "IAT", "Number", "DHCP", "Variance"} <= paired.left_out.keys()
    assert "window" in paired.left_out["Number"]


@needs_real_data
def test_the_two_flow_sets_share_every_column_under_other_names():
    assert len(pair(Dataset(DATA / "cic-ids2017"), Dataset(DATA / "cse-cic-ids2018")).common) == 77


def test_a_label_column_of_identifiers_is_refused(tmp_path):
    pd.DataFrame({"size": 1, "verdict": range(5000)}).to_csv(tmp_path / "own.csv", index=False)
    with pytest.raises(InputError, match="different labels"):
        read(tmp_path / "own.csv", OWN)


@pytest.fixture
def small_files(rows, tmp_path):
    (folder := tmp_path / "small").mkdir()
    for number in range(6):
        rows[number * 10 :][:10].to_csv(folder / f"{number}.csv", index=False, sep=",;"[number == 2])
    return folder


@pytest.mark.parametrize("cores", [1, 3])
def test_small_files_give_the_rows_of_one_large_file(cores, small_files, clean, monkeypatch):
    monkeypatch.setattr(parsing.pa, "cpu_count", lambda: cores)
    batches = [batch.to_pandas() for batch in Dataset(small_files).batches()]
    assert [set(batch["file"]) for batch in batches] == [{f"{number}.csv"} for number in range(6)]
    assert all(batch["row"].tolist() == list(range(10)) for batch in batches)
    pd.testing.assert_frame_equal(read(small_files).drop(columns="row"), read(clean).drop(columns="row"))
    pd.testing.assert_frame_equal(sample(small_files).drop(columns="row"), sample(clean).drop(columns="row"))


@pytest.mark.parametrize(
    ("column", "cell", "cause"),
    [
        ("Rate", "fast", "data row 3, column 'Rate'"),
        ("label", "Bening", "not a label"),
        ("Variance", 5000.5, "not its values"),
    ],
)
def test_a_fault_among_small_files_is_named_with_its_own(column, cell, cause, rows, small_files):
    faulty = rows[:10].astype(object)
    faulty.loc[2, column] = cell
    faulty.to_csv(small_files / "4.csv", index=False)
    with pytest.raises(InputError, match=rf"4\.csv.*{cause}"):
        read(small_files)


def test_a_number_is_read_alike_whatever_else_is_in_its_batch(tmp_path):
    (path := tmp_path / "own.csv").write_text(
        'bytes,packets,verdict\n1.234,"1 000",normal\n' + "7,1,scan\n" * 20
    )
    assert read(path, OWN).loc[0, ["bytes", "packets"]].tolist() == [1.234, 1000]


def test_an_own_column_with_spaces_between_its_thousands_is_numbers(tmp_path):
    (path := tmp_path / "own.csv").write_text(
        "bytes;verdict\n6\xa0639;ｎｏｒｍａｌ\n12 000,5;scan\n", "utf-8"
    )
    assert read(path, OWN)[["bytes", "family"]].to_numpy().tolist() == [[6639, "Benign"], [12000.5, "scan"]]


def test_a_category_is_the_same_however_it_was_saved(tmp_path):
    text = "open,city,verdict\nTRUE,Köln,normal\nTrue,Ko\u0308ln,scan\n"
    (path := tmp_path / "own.csv").write_text(text, "utf-8")
    assert read(path, OWN)[["open", "city"]].nunique().tolist() == [1, 1]


def test_a_glob_may_lie_in_a_folder_whose_name_is_like_a_pattern(tmp_path):
    (folder := tmp_path / "flows [2024]").mkdir()
    (folder / "a.csv").touch()
    assert list_files(folder / "*.csv").paths() == [folder / "a.csv"]


def test_a_misspelt_identifier_is_refused(tmp_path):
    (path := tmp_path / "own.csv").write_text("src_ip,bytes,verdict\n10.0.0.1,5,normal\n")
    with pytest.raises(InputError, match=r"'scr_ip' \(reading.identifiers\). Did you mean 'src_ip'"):
        read(path, Reading(label_column="verdict", identifiers=["scr_ip"]))


def test_a_header_longer_than_the_first_read_is_read_whole(tmp_path):
    names = [f"{'long ' * 2000}{number}" for number in range(40)]
    (path := tmp_path / "own.csv").write_text(",".join(names) + ",verdict\n" + "1," * 40 + "normal\n")
    assert [column.name for column in Dataset(path, reading=OWN).features] == names


def test_parquet_text_that_would_fill_the_memory_is_refused(tmp_path):
    payload = pa.DictionaryArray.from_arrays(np.zeros(40_000, np.int32), ["y" * 20_000])
    rows = pa.table({"payload": payload, "verdict": ["normal"] * 40_000})
    pq.write_table(rows, tmp_path / "own.parquet", store_schema=False)
    with pytest.raises(InputError, match="KiB of text a row"):
        read(tmp_path / "own.parquet", OWN)


def test_a_glance_opens_a_few_files_and_finds_the_same_columns(small_demo):
    data = DataReference(location=str(small_demo / "target"), side="train")
    glanced, opened = data.glance(), data.open()
    assert len(glanced.files) < len(opened.files)
    assert (glanced.description, glanced.features) == (opened.description, opened.features)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_file_name_that_is_not_utf8_is_refused(clean):
    with pytest.raises(InputError, match="Rename it"):
        Dataset(clean.rename(clean.with_name("K\udcf6ln.csv")))


FLOWS = "host,proto,bytes,verdict\n" + "".join(f"10.0.0.{n},tcp,{n},ok\n" for n in range(80))


@pytest.mark.parametrize("block_bytes", [64, 1 << 20])
@pytest.mark.parametrize(
    "footer",
    ["Total,,3160,80", "\nGrand Total,,3160,\nAverage,,39.5,\n\n", ",,3160,\n", ",Summe:,3160,\n-,-,-,-\n"],
)
def test_totals_under_a_table_are_dropped_and_counted(tmp_path, monkeypatch, footer, block_bytes):
    monkeypatch.setattr(csv_file, "BLOCK_BYTES", block_bytes)
    (tmp_path / "flows.csv").write_text(FLOWS + footer)
    dataset = Dataset(tmp_path / "flows.csv", reading=OWN, labelled=False)
    assert pa.concat_tables(dataset.batches())["bytes"].to_pylist() == list(range(80))
    assert dataset.tally.dropped["row of totals"] == 1 + ("Average" in footer)


@pytest.mark.parametrize("block_bytes", [64, 1 << 20])
@pytest.mark.parametrize("more", ["total,tcp,5,ok\nb,tcp,6,ok\n", ",udp,7,ok\n", "count,tcp,5,ok\n" * 11])
def test_data_that_resembles_totals_is_kept(tmp_path, monkeypatch, more, block_bytes):
    monkeypatch.setattr(csv_file, "BLOCK_BYTES", block_bytes)
    (tmp_path / "flows.csv").write_text(FLOWS + more)
    assert len(read(tmp_path / "flows.csv", OWN)) == 80 + more.count("\n")
