import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dea_ids.detector.calibration import calibrate, calibrate_windows
from dea_ids.detector.streams import Trail
from dea_ids.evaluation.bootstrap import rate_interval


def stream(count, **columns):
    return pa.table({"file": ["a"] * count} | columns)


def bursty(random, count, length=20):
    """Uniform scores, each held for `length` windows, so the true rate above t is 1 - t."""
    return np.repeat(random.random(count // length), length) + random.random(count) * 1e-6


def test_independent_windows_hold_the_budget_at_the_stated_confidence():
    random = np.random.default_rng(0)
    rates = np.array([1 - calibrate(random.random(2000), 0.01, 0.95, 10).value for _ in range(400)])
    assert np.mean(rates > 0.01) < 0.06
    assert rates.mean() > 0.005


def test_bursts_make_the_threshold_stricter():
    random = np.random.default_rng(0)
    thresholds = [calibrate(bursty(random, 10_000), 0.01, 0.95, 10) for _ in range(200)]
    assert np.mean([each.burstiness for each in thresholds]) > 10
    assert np.mean([1 - each.value > 0.01 for each in thresholds]) < 0.2


@pytest.mark.parametrize(("budget", "needed"), [(0.01, 299), (0.001, 2995)])
def test_too_few_windows_give_the_strictest_threshold_and_say_what_is_needed(budget, needed):
    scores = np.random.default_rng(0).random(needed)
    short = calibrate(scores[:-1], budget, 0.95, 10)
    assert (short.certified, short.windows_needed, short.rate) == (False, needed, 0)
    assert short.certified_rate == pytest.approx(1 - 0.05 ** (1 / (needed - 1)))
    assert calibrate(scores, budget, 0.95, 10).certified


@given(st.lists(st.integers(0, 3), min_size=1, max_size=400), st.sampled_from([0.001, 0.05, 0.5]))
def test_ties_never_break_the_budget(scores, budget):
    assert np.mean(np.array(scores) > calibrate(np.array(scores, float), budget, 0.95, 10).value) <= budget


def test_the_forward_rate_shows_traffic_that_changes():
    noise = np.random.default_rng(0).normal(size=4000)
    steady, rising = (
        calibrate_windows(stream(4000), scores, 0.01, 0.95, 10, True, True)
        for scores in (noise, noise + np.linspace(0, 4, 4000))
    )
    assert steady.forward_rate < 0.01 < 0.03 < rising.forward_rate
    assert rising.alert.rate <= 0.01


@given(
    st.lists(st.tuples(st.sampled_from("ab"), st.floats(-1, 9)), min_size=1, max_size=40), st.integers(1, 9)
)
def test_a_level_is_of_the_last_five_windows_of_its_host_whatever_the_batches(windows, size):
    hosts, scores = [host for host, _ in windows], np.array([score for _, score in windows])
    table, trail = stream(len(hosts), host=hosts), Trail()
    levels = np.concatenate(
        [trail.levels(table[at : at + size], scores[at : at + size]) for at in range(0, len(hosts), size)]
    )
    for place, host in enumerate(hosts):
        own = [max(score, 1) for other, score in windows[: place + 1] if other == host]
        assert levels[place] == pytest.approx(np.prod(own[-5:]) ** 0.2)


@pytest.mark.parametrize("of_windows", [True, False])
def test_sustained_needs_a_run_and_a_flow_must_itself_alert(of_windows):
    benign = np.random.default_rng(0).exponential(1 / np.log(10), 5000)
    calibration = calibrate_windows(stream(5000), benign + 0.5, 0.01, 0.95, 10, True, of_windows)
    scores = np.array([0, 3, 0, 0, 0, 0, 3, 3, 3, 3, 0.0])
    alert, sustained = calibration.flags(scores, Trail().levels(stream(11), scores))
    assert (alert[1], sustained[1], sustained[9], sustained[10]) == (True, False, True, of_windows)


def test_the_bootstrap_interval_widens_with_bursts_and_never_closes():
    random, burst = np.random.default_rng(0), np.arange(2000) // 20 % 25 == 0
    low, high = rate_interval(burst.astype(float), 20, random)
    scattered = rate_interval(random.permutation(burst).astype(float), 20, random)
    assert low < scattered[0] < 0.04 < scattered[1] < high
    assert rate_interval(np.zeros(1000), 20, random)[1] > 0.003
