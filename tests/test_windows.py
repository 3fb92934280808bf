from dataclasses import replace
from ipaddress import IPv4Address
from itertools import pairwise

import dpkt
import numpy as np
import pandas as pd
import pytest
from capture_support import IPV6_FRAME, frames_of, pcap, simulate
from hypothesis import given, settings
from hypothesis import strategies as st
from plain_extractor import plain_windows
from support import DATA, EXPECTED, needs_real_data

from dea_ids.config.captures import PRIVATE_NETWORKS, Windowing
from dea_ids.data.extraction import extract
from dea_ids.traffic import flows, windows
from dea_ids.traffic.hosts import NO_HOST
from dea_ids.traffic.windows import Windower, capture_windows

PACKETS = simulate(700, "os_scan")


def windows_of(packets, *arguments, cuts=()):
    windower, all_rows = Windower(*arguments), []
    for start, end in pairwise([0, *sorted(cuts), len(packets)]):
        all_rows += [*windower.add(packets[start:end]), *(windower.completed() if cuts else ())]
    return pd.concat(
        [pd.DataFrame(rows.features | _context(rows)) for rows in (*all_rows, *windower.finish())],
        ignore_index=True,
    )


def _context(rows):
    return {name: values for name, values in vars(rows).items() if name != "features"}


def assert_close(found, expected):
    assert len(found) == len(expected)
    for name in expected:
        np.testing.assert_allclose(found[name], expected[name], rtol=1e-6, atol=1e-12, err_msg=name)


def extracted(path, folder, **windowing):
    extract([path], folder / "windows.csv", Windowing(**windowing))
    return pd.read_csv(folder / "windows.csv")


@needs_real_data
@pytest.mark.parametrize("release", ["original", "revised"])
@pytest.mark.parametrize("name", ["Setup-A-1-STA", "CIC-DDoS-2019-WebDDoS", "amp.TCP.reflection.SYNACK"])
def test_extract_gives_what_the_published_extractor_gives(name, release, tmp_path):
    expected = pd.read_csv(EXPECTED / "windows" / f"{name}.{release}.csv")
    found = extracted(next(DATA.glob(f"captures/*/{name}.pcap")), tmp_path, columns=release)
    assert list(found)[: expected.shape[1]] == list(expected)
    assert_close(found, expected)


@needs_real_data
@pytest.mark.parametrize("name", ["amp.dns*", "tcp_0_1000*", "amp.UDP.snmp*", "Setup-C-1-*"])
def test_other_real_captures_match_a_plain_extractor(name, tmp_path):
    path = next(DATA.glob(f"captures/*/{name}"))
    with path.open("rb") as stream:
        assert_close(extracted(path, tmp_path, window=7), plain_windows(dpkt.pcap.Reader(stream), 7))


def test_state_starts_afresh_where_tcpdump_would_begin_a_file(tmp_path, monkeypatch):
    monkeypatch.setattr(windows, "PIECE_BYTES", 20_000)
    frames = [each for time, frame in frames_of(PACKETS) for each in ((time, frame), (time, IPV6_FRAME))]
    pieces, written = [[]], 24
    for time, frame in frames:
        if written > 20_000:
            pieces.append([])
            written = 24
        pieces[-1].append((time // 10**6 + time % 10**6 / 1e6, frame))
        written += 16 + len(frame)
    (tmp_path / "long.pcap").write_bytes(pcap(frames))
    assert len(pieces) > 3
    expected = pd.concat([plain_windows(piece, 10) for piece in pieces]).fillna(0)
    assert_close(extracted(tmp_path / "long.pcap", tmp_path), expected)


@given(
    st.integers(1, 60),
    st.sampled_from(["original", "revised"]),
    st.sampled_from([None, PRIVATE_NETWORKS]),
    st.lists(st.integers(0, len(PACKETS)), min_size=1, max_size=6),
)
@settings(max_examples=20)
def test_how_packets_arrive_changes_nothing(size, release, local, cuts):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(windows, "PIECE_BYTES", 25_000)
        whole = windows_of(PACKETS, size, release, local)
        pd.testing.assert_frame_equal(windows_of(PACKETS, size, release, local, cuts=cuts), whole, rtol=1e-12)


@pytest.mark.parametrize("release", ["original", "revised"])
def test_a_hosts_windows_are_those_of_its_own_packets(release):
    found = windows_of(PACKETS, 10, release, PRIVATE_NETWORKS)
    assert found["host"].nunique() > 20
    for host, rows in found.groupby("host"):
        own = PACKETS[(PACKETS.source == host) | (PACKETS.destination == host)]
        assert_close(rows, pd.DataFrame(capture_windows(own, 10, release)))


def test_a_quiet_host_fills_its_window_across_pieces(monkeypatch):
    monkeypatch.setattr(windows, "PIECE_BYTES", 2000)
    found = windows_of(PACKETS, 10, "original", PRIVATE_NETWORKS)
    assert (found["packets"] < 10).groupby(found["host"]).sum().max() == 1


def test_packets_without_a_local_end_are_not_lost():
    found = windows_of(PACKETS, 10, "revised", ["192.0.2.0/24"])
    assert (set(found["host"]), found["packets"].sum()) == ({NO_HOST}, len(PACKETS))


def test_forged_hosts_are_not_held_for_ever(monkeypatch):
    monkeypatch.setattr(windows, "PIECE_BYTES", 10_000)
    monkeypatch.setattr(windows, "MAX_HOSTS", 50)
    forged = int(IPv4Address("10.99.0.0")) + np.arange(len(PACKETS))
    windower = Windower(10, "original", ["10.99.0.0/16"])
    early = sum(rows.packets.sum() for rows in windower.add(replace(PACKETS, source=forged)))
    late = sum(rows.packets.sum() for rows in windower.finish())
    assert early + late == len(PACKETS) and late < 150


def test_times_and_busiest_addresses():
    found = windows_of(PACKETS, 10, "revised")
    grouped = pd.DataFrame(vars(PACKETS)).groupby(np.arange(len(PACKETS)) // 10)
    assert found["start_time"].tolist() == grouped["time"].min().tolist()
    assert found["end_time"].tolist() == grouped["time"].max().tolist()
    for end in ("source", "destination"):
        assert found[f"top_{end}"].tolist() == grouped[end].agg(lambda each: each.mode().min()).tolist()


def test_flows_whose_hashes_collide_stay_apart(monkeypatch):
    expected = windows_of(PACKETS, 10, "original")
    monkeypatch.setattr(flows, "MIXERS", (np.uint64(0), np.uint64(0)))
    pd.testing.assert_frame_equal(windows_of(PACKETS, 10, "original"), expected)
