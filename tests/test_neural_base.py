import json
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

torch = pytest.importorskip("torch")

import safetensors.torch  # noqa: E402

from dea_ids.errors import InputError, explain  # noqa: E402
from dea_ids.models.neural.attention import TransformerBlock, sparse_mask  # noqa: E402
from dea_ids.models.neural.bins import BinFill, Bins  # noqa: E402
from dea_ids.models.neural.calibration import calibration_error, fit_temperature  # noqa: E402
from dea_ids.models.neural.classifier import validation_rows  # noqa: E402
from dea_ids.models.neural.runtime import best_device, reproducible  # noqa: E402
from dea_ids.models.neural.supervised import Batching, Rows, fit_network  # noqa: E402
from dea_ids.models.neural.training import Schedule, train  # noqa: E402
from dea_ids.models.neural.weights import load_weights, save_weights  # noqa: E402


def train_on_script(validation_losses, patience):
    network, script, weights = torch.nn.Linear(1, 1), iter(validation_losses), []

    def validate():
        weights.append(network.bias.item())
        return {"validation_loss": next(script)}

    schedule = Schedule(len(validation_losses), 0.1, patience)
    return network, weights, train(network, lambda: [network.bias.sum()], 1, validate, schedule, "it")


def test_training_stops_early_and_keeps_the_best_epoch():
    network, weights, curve = train_on_script([5, 6, 7, 8, 3, 4, 4, 1, 1, 1], patience=2)
    assert curve["kept"].tolist() == [False] * 4 + [True, False, False]
    assert network.bias.item() == weights[4] != weights[-1]
    assert not network.training


def test_training_that_diverges_is_an_error():
    with pytest.raises(InputError, match="no finite loss"):
        train_on_script([np.nan] * 3, patience=2)


def test_copies_of_a_row_keep_their_weight():
    rows = Rows.distinct(torch.ones(100, 1), np.repeat([0, 1], [90, 10]), torch.device("cpu"))
    with reproducible(0):
        network = torch.nn.Linear(1, 2)
        fit_network(network, rows, rows, Schedule(60, 0.1, 60), Batching(64, 1000), "it")
    assert len(rows) == 2
    assert network(torch.ones(1)).softmax(0)[0].item() == pytest.approx(0.9, abs=0.01)


def test_seeding_leaves_the_callers_state_alone():
    state, threads, draws = torch.get_rng_state(), torch.get_num_threads(), []
    for seed in (1, 1, 2):
        with reproducible(seed, "purpose"):
            assert torch.get_num_threads() == 1
            draws.append(torch.rand(1).item())
    assert draws[0] == draws[1] != draws[2]
    assert torch.equal(torch.get_rng_state(), state) and torch.get_num_threads() == threads


@given(st.integers(0, 100), st.integers(2, 300))
def test_validation_rows_have_no_copy_in_training_and_take_no_class_whole(seed, distinct):
    random = np.random.default_rng(seed)
    values = np.append(random.integers(distinct, size=300), -1)
    y = np.where(values < 0, 3, values % 3)
    held = validation_rows(values[:, None], y, seed)
    assert not set(values[held]) & set(values[~held])
    assert set(y[~held]) == set(y)
    assert held.any() or distinct < 100


@given(arrays(float, (60, 2), elements=st.floats(-1e38, 1e38)), st.integers(4, 20))
def test_bins_keep_the_order_of_any_numbers(X, most):
    bins = Bins.fit(X[:40], np.arange(40) % 3, most, np.random.default_rng(0))
    positions = bins.positions(np.sort(X, axis=0))
    assert max(bins.counts) <= most
    assert (positions.diff(dim=0) >= 0).all()
    np.testing.assert_allclose((BinFill(bins.counts)(positions) + 0.5).sum(1), positions.sum(1), atol=1e-4)


def test_bins_set_apart_one_telling_value():
    values = np.concatenate([np.arange(5000.0), np.full(30, 1032.0)])[:, None]
    bins = Bins.fit(values, (values[:, 0] == 1032).astype(int), 16, np.random.default_rng(0))
    assert bins.positions(np.array([[1031.0], [1032], [1033]])).diff(dim=0).flatten().tolist() == [1, 1]


@given(st.integers(9, 200))
def test_the_attention_mask_is_sparse_yet_connects_all_tokens(tokens):
    masks = [sparse_mask(tokens, layer) for layer in range(2)]
    assert all(mask.diagonal().all() and mask.sum(1).max() < tokens**0.5 + 1 for mask in masks)
    heard = (masks[1].float() @ masks[0].float()) > 0
    assert heard.any(0).all() and heard.all(1).any()


@pytest.mark.parametrize("layer", [0, 1])
def test_a_token_depends_on_exactly_those_that_its_mask_allows(layer):
    with reproducible(0):
        block = TransformerBlock(8, 2, mask := sparse_mask(9, layer))
        slopes = torch.autograd.functional.jacobian(lambda x: block(x[None])[0].sum(1), torch.randn(9, 8))
    assert torch.equal(slopes.abs().sum(2) > 0, mask)


@pytest.mark.parametrize("true_temperature", [0.4, 2.5])
def test_temperature_scaling_finds_the_temperature_and_lowers_the_error_on_new_rows(true_temperature):
    with reproducible(0):
        honest = 2 * torch.randn(10_000, 4)
        classes = torch.multinomial(honest.softmax(1), 1)[:, 0]
    rows = Rows(honest * true_temperature, classes, torch.ones(10_000))
    temperature, new = fit_temperature(rows.where(torch.arange(5000))), rows.where(torch.arange(5000, 10_000))

    def error(divisor):
        confidence, predicted = (new.inputs / divisor).softmax(1).max(1)
        return calibration_error(confidence, predicted == new.classes, new.copies)

    assert temperature == pytest.approx(true_temperature, rel=0.06)
    assert error(temperature) < error(1) / 4


def test_calibration_error_by_hand():
    confidence, right, copies = torch.tensor([[0.9, 0.9, 0.5], [1, 0, 1], [3, 1, 4]])
    assert calibration_error(confidence, right, copies) == pytest.approx((4 * 0.15 + 4 * 0.5) / 8)


def test_weights_come_back(tmp_path):
    save_weights(path := tmp_path / "é {x}'.safetensors", "toy", {"w": torch.eye(2)}, {"size": 2})
    tensors, details = load_weights(path, "toy")
    assert torch.equal(tensors["w"], torch.eye(2)) and details == {"size": 2}


def stored(**header):
    header = {"format_version": 1, "kind": "toy", "details": {}} | header
    return safetensors.torch.save({"w": torch.eye(2)}, {"dea-ids": json.dumps(header)})


BAD_FILES = {
    "empty": (b"", "damaged"),
    "cut": (stored()[:-4], "damaged"),
    "pickle": (pickle.dumps({"w": [1]}), "not a model that dea-ids saved"),
    "foreign": (safetensors.torch.save({"w": torch.eye(2)}), "not a model that dea-ids saved"),
    "newer": (stored(format_version=2), "format version 2"),
    "other kind": (stored(kind="other"), "not a toy model"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_other_files_are_refused(tmp_path, name):
    content, message = BAD_FILES[name]
    (path := tmp_path / "model.safetensors").write_bytes(content)
    with pytest.raises(InputError, match=message):
        load_weights(path, "toy")


def test_a_gpu_that_cannot_be_used_leaves_the_work_to_the_cpu(monkeypatch, capsys):
    def busy(*_, **__):
        raise RuntimeError("CUDA error: out of memory\nCompile with more checks.")

    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch, "ones", busy)
    assert best_device.__wrapped__().type == "cpu"
    assert "(CUDA error: out of memory), so the networks run on the CPU" in capsys.readouterr().err


@pytest.mark.parametrize(("device", "remedy"), [("cpu", "Use fewer cores"), ("cuda", "The GPU is full")])
def test_a_lack_of_memory_is_explained(device, remedy):
    if device == "cuda" and not torch.cuda.is_available():
        pytest.skip("needs a GPU")
    with pytest.raises(RuntimeError) as raised:
        torch.empty(1 << 50, device=device)
    assert explain(raised.value).startswith(f"Out of memory. {remedy}")


@pytest.mark.parametrize(
    "error",
    [
        torch.OutOfMemoryError("CUDA out of memory. Tried to allocate 2.00 GiB."),
        RuntimeError("CUDA error: out of memory"),
        RuntimeError("CUDA error: CUBLAS_STATUS_ALLOC_FAILED when calling `cublasCreate(handle)`"),
    ],
)
def test_a_gpu_that_fills_up_is_explained(error):
    assert explain(error).startswith("Out of memory. The GPU is full.")


def test_other_faults_of_pytorch_keep_their_traceback():
    with pytest.raises(RuntimeError) as raised:
        torch.ones(2) @ torch.ones(3)
    assert explain(raised.value) is None
