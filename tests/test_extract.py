import _thread
import bz2
import gzip
import io
import lzma
import os
import signal
import subprocess
import threading
import zipfile
import zlib
from pathlib import Path

import pandas as pd
import pytest
from capture_support import IPV6_FRAME, frames_of, pcap, pcap_of, pcapng, read, save, simulate
from support import command, dea_ids

from dea_ids.config.captures import Windowing
from dea_ids.data import expansion
from dea_ids.data.dataset import Dataset
from dea_ids.data.extraction import extract
from dea_ids.data.opening import open_file
from dea_ids.errors import InputError

PACKETS = simulate(1205)


def extracted(captures, output, **windowing):
    notes = extract(captures, output, Windowing(**windowing))
    rows = pd.read_parquet(output) if output.suffix == ".parquet" else pd.read_csv(output)
    return rows.drop(columns="capture"), " ".join(notes)


def zipped(data):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("inner.pcap", data)
    return stream.getvalue()


@pytest.fixture
def plain(tmp_path):
    return save(tmp_path / "lan" / "plain.pcap", PACKETS)


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress, zipped, bytes])
def test_format_and_compression_are_told_by_content(pack, plain, tmp_path):
    (tmp_path / "lan" / "63").write_bytes(pack(pcapng(frames_of(PACKETS))))
    found, _ = extracted([tmp_path / "lan" / "63"], tmp_path / "a.parquet")
    pd.testing.assert_frame_equal(found, extracted([plain], tmp_path / "b.csv.gz")[0], check_dtype=False)


@pytest.mark.parametrize(
    ("pack", "unpacker"),
    [(gzip.compress, lambda: zlib.decompressobj(31)), (lzma.compress, lzma.LZMADecompressor)],
)
def test_packets_before_the_cut_of_a_compressed_capture_are_kept(pack, unpacker, plain, tmp_path):
    packed = pack(plain.read_bytes())
    plain.write_bytes(packed[: len(packed) * 9 // 10])
    readable, _ = read(unpacker().decompress(plain.read_bytes()))
    found, notes = extracted([plain], tmp_path / "a.csv")
    assert found["packets"].sum() == len(readable) < len(PACKETS)
    assert "Cut short" in notes


@pytest.mark.parametrize("by_host", [False, True])
def test_rotated_files_give_the_windows_of_one_file(by_host, plain, tmp_path):
    for number, start in enumerate(range(0, len(PACKETS), 103)):
        save(tmp_path / "ring" / f"lan.pcap{(number + 4) % 12 or ''}", PACKETS[start : start + 103])
    (tmp_path / "ring" / "lan.pcap12").touch()
    found, notes = extracted([tmp_path / "ring"], tmp_path / "a.csv", by_host=by_host)
    assert "Empty, and left out: lan.pcap12" in notes
    pd.testing.assert_frame_equal(found, extracted([plain], tmp_path / "b.csv", by_host=by_host)[0])


def test_captures_that_are_apart_in_time_share_nothing(plain, tmp_path):
    later = save(plain.with_name("plain2.pcap"), simulate(95, start=PACKETS.time[-1] + 3600))
    apart = [extracted([each], tmp_path / "a.csv")[0] for each in (plain, later)]
    found, _ = extracted([plain, later], tmp_path / "a.csv")
    pd.testing.assert_frame_equal(found, pd.concat(apart, ignore_index=True))


@pytest.mark.parametrize("ending", ["close", "interrupt"])
def test_a_pipe_gives_windows_as_they_complete(ending):
    arguments = command("dea_ids", "extract", "-", "-o", "-")
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(arguments, **pipes) as process:
        process.stdin.write(pcap_of(PACKETS[:25]))
        process.stdin.flush()
        early = [process.stdout.readline() for _ in range(3)]
        if ending == "interrupt":
            process.send_signal(signal.SIGINT)
        else:
            process.stdin.close()
        rows = pd.read_csv(io.BytesIO(b"".join(early) + process.stdout.read()))
        assert process.wait() == 0, process.stderr.read()
    assert rows["packets"].tolist() == [10, 10, 5]


def test_an_idle_pipe_heeds_a_signal_that_did_not_interrupt_its_read():
    reading, writing = os.pipe()
    os.write(writing, b"start")
    # This sets the signal's flag alone. The later byte only keeps a failure from hanging.
    timers = [threading.Timer(0.3, _thread.interrupt_main), threading.Timer(20, os.write, [writing, b"x"])]
    with open_file(Path(f"/dev/fd/{reading}")) as stream:
        assert stream.read1(100) == b"start"
        with pytest.raises(KeyboardInterrupt):
            for timer in timers:
                timer.start()
            stream.read1(100)
    assert not timers[1].finished.wait(0.2)
    timers[1].cancel()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "is empty"),
        (b"time,length\n1,60\n", "not a pcap"),
        (pcap([]), "no packet"),
        (pcap([(0, IPV6_FRAME)]), "no IPv4 or ARP packet.*1 IPv6"),
        (pcap([(0, bytes(30))], link=201), "1 Bluetooth"),
        (pcap_of(PACKETS) + b"\xff" * 16, "damaged after frame 1,205"),
    ],
    ids=range(6),
)
def test_bad_input_leaves_an_earlier_result_as_it_was(data, message, tmp_path):
    (tmp_path / "bad.pcap").write_bytes(data)
    (tmp_path / "out.csv").write_text("earlier")
    with pytest.raises(InputError, match=message):
        extract([tmp_path / "bad.pcap"], tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text() == "earlier"
    assert len(list(tmp_path.iterdir())) == 2


def test_a_capture_is_never_overwritten(plain, tmp_path):
    other = save(tmp_path / "other.pcap", PACKETS[:10])
    for output, message in ((plain, "also an input"), (other, "is a capture")):
        with pytest.raises(InputError, match=message):
            extract([plain], output)


def test_odd_names_stay_text(tmp_path):
    name = '=1+1, "é" {x}.pcap'
    done = dea_ids("extract", save(tmp_path / name, PACKETS), "-o", tmp_path / "out.csv", "--window", 100)
    assert "1,205 packets gave 13 rows" in done.stdout
    assert set(pd.read_csv(tmp_path / "out.csv")["capture"]) == {f"'{name}"}


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress])
def test_input_that_expands_beyond_reason_is_refused(pack, plain, tmp_path, monkeypatch):
    monkeypatch.setattr(expansion, "FREE_BYTES", 1 << 20)
    extract([plain], tmp_path / "rows.csv")
    rows = (tmp_path / "rows.csv").read_bytes()
    padded = pack(rows) + pack((b"," * 500_000 + b"\n") * 4) * 200
    (tmp_path / "rows.csv").write_bytes(padded)
    with pytest.raises(InputError, match="expands to over"):
        list(Dataset(tmp_path / "rows.csv").batches())


def test_an_output_that_cannot_be_written_is_named(tmp_path):
    capture = save(tmp_path / "day.pcap", simulate(100))
    failed = dea_ids("extract", capture, "-o", capture / "rows.csv", check=False)
    assert failed.returncode == 1 and failed.stdout.startswith(f"Error: {capture / 'rows.csv'}: ")
    failed = dea_ids("run", "--workdir", capture, check=False)
    assert failed.returncode == 1 and "--workdir" in failed.stdout
