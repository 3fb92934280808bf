import numpy as np
import pandas as pd
import pytest
from neural_support import quick
from sklearn.decomposition import PCA

torch = pytest.importorskip("torch")

from dea_ids.errors import InputError  # noqa: E402
from dea_ids.models.classifiers import CLASSIFIERS  # noqa: E402
from dea_ids.models.neural.attention import TransformerBlock  # noqa: E402
from dea_ids.models.neural.fusion import FUSED_FEATURES, Reduction  # noqa: E402
from dea_ids.models.neural.heads import OneStepLSTM  # noqa: E402
from dea_ids.models.neural.runtime import reproducible  # noqa: E402

NETWORKS = ["two_stage_cnn", "tab_transformer", "x_fuse"]
NAMES = np.array(["ARP", "Benign", "DoS"])


def flows(rows, seed=0, gap=6.0):
    random = np.random.default_rng(seed)
    codes = random.choice(3, rows, p=[0.15, 0.6, 0.25])
    X = pd.DataFrame(np.exp(random.normal(size=(rows, 9)) + gap * np.eye(3, 9)[codes])).add_prefix("f")
    return X.assign(constant=0.0), NAMES[codes]


@pytest.mark.parametrize("name", NETWORKS)
def test_a_saved_model_predicts_the_same(name, tmp_path):
    (X, y), (new, truth) = flows(500), flows(200, 1)
    model = quick(name, epochs=5).fit(X, y)
    model.save(tmp_path / "model.safetensors")
    loaded = CLASSIFIERS[name].load(tmp_path / "model.safetensors")
    assert (loaded.predict(new) == truth).mean() > 0.93
    np.testing.assert_array_equal(loaded.predict_proba(new), model.predict_proba(new))
    np.testing.assert_allclose(loaded.predict_proba(new[:1]), model.predict_proba(new)[:1], atol=1e-5)
    pd.testing.assert_frame_equal(loaded.curves_, model.curves_)


@pytest.mark.parametrize("name", NETWORKS)
def test_tiny_classes_and_a_single_column_train(name):
    model = quick(name).fit([[0.0], [1.0], [1.0], [5.0]], ["Benign", "a", "a", "b"])
    assert np.isfinite(model.predict_proba([[-1e30], [1e30]])).all()
    with pytest.raises(InputError, match="one class only"):
        quick(name).fit([[0.0], [1.0]], ["a", "a"])


@pytest.mark.parametrize("seed", range(3))
def test_calibration_error_does_not_rise_with_temperature_scaling(seed):
    (X, y), (held, truth) = flows(300, seed, gap=1), flows(600, 9, gap=1)
    model = quick("two_stage_cnn", random_state=seed).fit(X, y, validation=(held, truth))

    def error():
        predicted = model.predict(held)
        confidence = model.predict_proba(held)[np.arange(len(held)), np.searchsorted(NAMES, predicted)]
        gaps = pd.Series(confidence - (predicted == truth)).groupby((confidence * 15).astype(int)).sum()
        return gaps.abs().sum() / len(held), predicted

    after, scaled_classes = error()
    model.network_.temperatures.fill_(1)
    before, classes = error()
    assert after <= before
    reported = model.calibration_["error_before"], model.calibration_["error_after"]
    assert reported == pytest.approx((before, after), abs=1e-4)
    np.testing.assert_array_equal(scaled_classes, classes)


def test_the_gate_decides_before_the_attack_type():
    model = quick("two_stage_cnn", epochs=1).fit(*flows(60))
    assert model.curves_["stage"].tolist() == ["gate", "attack"]
    assert model.network_.decide(torch.tensor([[0.25, 0.4, 0.35], [0.4, 0.6, 0]])).tolist() == [2, 1]


def test_one_step_lstm_equals_pytorchs():
    with reproducible(0):
        theirs, ours, rows = torch.nn.LSTM(7, 5), OneStepLSTM(7, 5, torch.tanh), torch.randn(11, 7)

    def without_forget_gate(gates):
        return torch.cat([gates[:5], gates[10:]])

    ours.gates.weight.data = without_forget_gate(theirs.weight_ih_l0)
    ours.gates.bias.data = without_forget_gate(theirs.bias_ih_l0 + theirs.bias_hh_l0)
    torch.testing.assert_close(ours(rows), theirs(rows[None])[0][0])


def test_the_reduction_is_pca():
    with reproducible(0):
        fused = torch.randn(500, FUSED_FEATURES) * 0.7 ** torch.arange(FUSED_FEATURES) + 3
    reduction, pca = Reduction(4), PCA(4, svd_solver="full").fit(fused.double())
    assert reduction.fit(fused) == pytest.approx(pca.explained_variance_ratio_.sum(), abs=1e-5)
    expected = pca.transform(fused.double()) / pca.explained_variance_.mean() ** 0.5
    np.testing.assert_allclose(reduction(fused).abs(), np.abs(expected), atol=1e-3)


@pytest.fixture(scope="module")
def variants():
    changes = {"rlstm": {}, "dnn": {"head": "dnn", "components": 5}}
    return quick("x_fuse", floor=150).fit_variants(*flows(400), changes)


def test_a_variant_equals_its_own_fit_whatever_the_threads(variants):
    X, y = flows(400)
    threads = torch.get_num_threads()
    torch.set_num_threads(threads + 1)
    alone = quick("x_fuse", floor=150, head="dnn", components=5).fit(X, y)
    torch.set_num_threads(threads)
    np.testing.assert_array_equal(variants["dnn"].predict_proba(X), alone.predict_proba(X))
    assert variants["rlstm"].curves_["stage"].unique().tolist() == ["extractors", "rlstm"]


@pytest.mark.parametrize("name", NETWORKS)
def test_a_training_step_keeps_to_the_networks_device(name):
    """The device `meta` stands in for a GPU."""
    X, y = flows(40)
    model = quick(name, epochs=1).fit(X, y)
    network = model.network_.to("meta").train()
    classes = torch.zeros(40, dtype=int, device="meta")
    torch.nn.functional.cross_entropy(network(model.positions(X)), classes).backward()
    assert all(each.grad.is_meta for each in network.parameters())


def test_x_fuse_attends_sparsely(variants):
    blocks = [each for each in variants["rlstm"].network_.modules() if isinstance(each, TransformerBlock)]
    assert len(blocks) == 2 and all(block.mask.float().mean() < 0.4 for block in blocks)


def test_balancing_comes_after_the_validation_rows_are_set_aside(variants):
    counts = pd.DataFrame(variants["rlstm"].balancing_).set_index("class")
    assert counts["before"].sum() == pytest.approx(360, abs=2)
    assert counts["after"].tolist() == [150, counts.loc["Benign", "before"], 150]
