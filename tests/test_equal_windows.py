from collections import Counter

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dea_ids.data.equal_windows import SHORT, UNMERGED, equal_windows
from dea_ids.data.ordered_pool import BLOCK_ROWS, ordered_sample
from dea_ids.data.window_sizes import WindowPlan, plan_windows
from dea_ids.errors import InputError
from dea_ids.traffic.simulator.attacks import capture
from dea_ids.traffic.simulator.networks import CLINIC
from dea_ids.traffic.windows import capture_windows

PACKETS = capture(np.random.default_rng(0), CLINIC, None, CLINIC.epoch, 20_000)
ORIGINAL = WindowPlan("cic-original", 100)


def rows_of(*pieces, size=10, release="original", label="Benign"):
    table = pa.concat_tables(pa.table(capture_windows(piece, size, release)) for piece in pieces)
    added = {"label": label, "family": label, "file": "a.csv"}
    for name, value in added.items():
        table = table.append_column(name, pa.repeat(value, len(table)))
    return table.append_column("row", pa.array(np.arange(len(table))))


def merged(rows, plan=ORIGINAL, cuts=(), lost=None):
    edges = [0, *sorted(cuts), len(rows)]
    batches = [rows[start:end] for start, end in zip(edges, edges[1:], strict=False)]  # noqa: RUF007
    return pa.concat_tables(equal_windows(batches, plan, lost))


def shuffled(rows):
    mixed = rows.take(np.random.default_rng(0).permutation(len(rows)))
    return mixed.set_column(rows.column_names.index("row"), "row", rows["row"])


@pytest.mark.parametrize("release", ["original", "revised"])
def test_ten_rows_make_the_row_that_the_extractor_gives_for_100_packets(release):
    windows = merged(rows_of(PACKETS, release=release), WindowPlan(f"cic-{release}", 100))
    for name, expected in capture_windows(PACKETS, 100, release).items():
        np.testing.assert_allclose(windows[name], expected, rtol=1e-4, atol=1e-6, err_msg=name)
    assert windows["last_row"].to_pylist() == list(range(9, 2000, 10))


# The first piece ends in a short row, the second in step with the third.
PIECES = rows_of(PACKETS[:1234], PACKETS[2000:2560], PACKETS[3000:3300])


def test_no_window_spans_two_pieces_and_the_rest_is_counted():
    windows = merged(PIECES, lost=(lost := Counter()))
    assert windows["row"].to_pylist() == [*range(0, 120, 10), *range(124, 174, 10), *range(180, 210, 10)]
    assert lost == {SHORT: 1, UNMERGED: 3 + 6}


@given(st.sets(st.integers(0, len(PIECES)), max_size=12))
def test_batches_may_end_anywhere(cuts):
    lost, whole_lost = Counter(), Counter()
    assert merged(PIECES, cuts=cuts, lost=lost).equals(merged(PIECES, lost=whole_lost))
    assert lost == whole_lost


def test_a_gap_in_the_rows_ends_a_run():
    rows = rows_of(PACKETS[:1000])
    assert merged(pa.concat_tables([rows[:16], rows[40:60]]))["row"].to_pylist() == [0, 40, 50]


def test_rows_of_the_right_size_pass_unchanged():
    rows = rows_of(PACKETS, size=100)
    assert merged(rows).drop_columns("last_row").equals(rows)


def test_a_shuffled_file_is_refused():
    with pytest.raises(InputError, match="shuffled"):
        merged(shuffled(rows_of(PACKETS)))


@pytest.mark.parametrize("release", ["original", "revised"])
def test_the_plan_tells_ordered_from_shuffled_rows(release):
    benign, flood = (
        rows_of(PACKETS, release=release),
        rows_of(PACKETS, size=100, release=release, label="Flood"),
    )
    layout = f"cic-{release}"
    assert plan_windows(pa.concat_tables([benign, flood]), layout, 150) == WindowPlan(layout, 100)
    plan = plan_windows(pa.concat_tables([shuffled(benign), flood]), layout, 150)
    assert (plan.packets, plan.equal, "shuffled" in plan.reason) == (10, False, True)


def test_few_benign_rows_keep_their_size_unless_one_is_asked_for():
    rows = rows_of(PACKETS[:5000])
    assert plan_windows(rows, "cic-original", 150).packets == 10
    assert plan_windows(rows, "cic-original", 150, packets=100).packets == 100
    with pytest.raises(InputError, match="window_packets"):
        plan_windows(rows_of(PACKETS, size=100), "cic-original", 150, packets=10)


@given(st.integers(1, 700), st.integers(0, 5))
def test_a_pool_keeps_benign_and_rare_rows_and_caps_floods_in_blocks(batch_rows, seed):
    labels = ["Benign"] * 400 + ["Flood"] * 2000 + ["Rare"] * 23
    rows = pa.table({"label": labels, "family": labels, "row": range(len(labels))})
    batches = [rows[start : start + batch_rows + 30] for start in range(0, len(rows), batch_rows + 30)]
    pool, counts = ordered_sample(batches, 1000, 200, np.random.default_rng(seed))
    assert counts == {"Benign": 400, "Flood": 2000, "Rare": 23}
    assert Counter(pool["label"].to_pylist()) == {"Benign": 400, "Flood": 200, "Rare": 23}
    assert (np.diff(pool["row"]) > 0).all()
    assert set(Counter(pool["row"].to_numpy()[400:600] // BLOCK_ROWS).values()) == {BLOCK_ROWS}
    assert pool.equals(ordered_sample([rows], 1000, 200, np.random.default_rng(seed))[0])
