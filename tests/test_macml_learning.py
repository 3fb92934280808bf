"""The MAC network and MAML."""

import numpy as np
import pytest

torch = pytest.importorskip("torch")

from torch.nn import functional  # noqa: E402

from dea_ids.models.macml import network  # noqa: E402
from dea_ids.models.macml.episodes import draw_episodes, random_tasks  # noqa: E402
from dea_ids.models.macml.learners import by_gradient_steps, by_prototypes, query_loss  # noqa: E402
from dea_ids.models.macml.maml import Adaptation  # noqa: E402
from dea_ids.models.macml.packing import SCALED, pack  # noqa: E402
from dea_ids.traffic.flow_bytes import Flows  # noqa: E402

WIDTH = 16
MEMBERS = {name: np.arange(10) + 10 * number for number, name in enumerate(["Benign", "a", "b", "c"])}


@pytest.fixture
def flows():
    random = np.random.default_rng(0)
    lengths = random.choice([1, 1, 2, 3, 7, 16], 40)
    packets = random.integers(256, size=(lengths.sum(), 256), dtype=np.uint8)
    packets[:, 60:] = 0
    return Flows(packets, lengths)


@pytest.fixture
def weights():
    torch.manual_seed(0)
    start = network.initial_weights(WIDTH)
    return {name: (each + 0.1 * torch.randn_like(each)).double().detach() for name, each in start.items()}


def some_episodes(classes):
    random = np.random.default_rng(1)
    return draw_episodes(MEMBERS, random_tasks(MEMBERS, classes, 3, random), 2, 3, random)


def meta_gradient(how, weights, flows, episodes):
    leaves = {name: each.clone().requires_grad_() for name, each in weights.items()}
    query_loss(by_gradient_steps(how)(leaves, flows, episodes), episodes).backward()
    return {name: each.grad for name, each in leaves.items()}


@pytest.mark.parametrize("classes", [2, 4])
def test_the_meta_gradient_agrees_with_finite_differences(flows, weights, classes):
    episodes, how, step = some_episodes(classes), Adaptation(2, 0.1), 1e-7
    exact = meta_gradient(how, weights, flows, episodes)
    first_order = meta_gradient(how._replace(first_order=True), weights, flows, episodes)
    for name, value in weights.items():
        direction = torch.randn_like(value)
        with torch.no_grad():
            moved = ({**weights, name: value + sign * step * direction} for sign in (1, -1))
            above, below = (
                query_loss(by_gradient_steps(how)(each, flows, episodes), episodes) for each in moved
            )
        slope = pytest.approx(float(above - below) / (2 * step), rel=1e-4, abs=1e-8)
        assert float((exact[name] * direction).sum()) == slope, name
        assert float((first_order[name] * direction).sum()) != slope, name


@pytest.mark.parametrize("first_order", [False, True])
def test_the_batched_step_is_a_plain_loop_over_tasks(flows, weights, first_order):
    episodes = some_episodes(4)
    start = {name: each.clone().requires_grad_() for name, each in weights.items()}
    for number in range(len(episodes)):
        one = episodes[number : number + 1]
        support, query = (pack(flows, side, start["head"]).one() for side in (one.support, one.query))
        fast = network.for_classes(start, 4)
        for _ in range(2):
            loss = functional.cross_entropy(
                network.logits(fast, support)[0], torch.tensor(one.support_labels)
            )
            gradients = torch.autograd.grad(loss, list(fast.values()), create_graph=not first_order)
            fast = {name: fast[name] - 0.1 * each for name, each in zip(fast, gradients, strict=True)}
        scores = network.logits(fast, query, network.logits(fast, support)[1])[0]
        (query_loss(scores[None], one) / len(episodes)).backward()
    batched = meta_gradient(Adaptation(2, 0.1, first_order), weights, flows, episodes)
    torch.testing.assert_close(batched, {name: each.grad for name, each in start.items()})


def test_packed_flows_give_what_pytorchs_own_layers_give_for_each_flow(flows, weights):
    pooled, statistics = network.features(weights, pack(flows, np.arange(40)[None], weights["head"]).one())
    attention = torch.nn.MultiheadAttention(WIDTH, WIDTH // network.HEAD_WIDTH, bias=False).double()
    attention.load_state_dict(
        {"in_proj_weight": weights["query_key_value"], "out_proj.weight": weights["merge_heads"]}
    )
    for number, length in enumerate(flows.lengths):
        packets = torch.tensor(SCALED[flows.take(np.array([number])).packets]).double()
        tokens = functional.linear(packets, weights["embed"], weights["embed_bias"])
        angles = torch.arange(length)[:, None] / 10_000 ** (torch.arange(0, WIDTH, 2).double() / WIDTH)
        tokens[:, 0::2] += angles.sin()
        tokens[:, 1::2] += angles.cos()
        tokens = tokens + attention(*[functional.layer_norm(tokens, [WIDTH])] * 3)[0]
        wide = functional.conv1d(functional.layer_norm(tokens, [WIDTH]).T[None], weights["expand"][..., None])
        wide = functional.batch_norm(
            wide,
            statistics.mean,
            statistics.variance,
            bias=weights["expand_bias"],
            eps=network.VARIANCE_FLOOR,
        ).relu()
        wide = wide + functional.conv1d(wide, weights["depthwise"][:, None], padding=1, groups=2 * WIDTH)
        tokens = tokens + functional.conv1d(wide.relu(), weights["pointwise"][..., None])[0].T
        torch.testing.assert_close(pooled[number], (tokens.mean(0) - statistics.centre) / statistics.spread)


@pytest.mark.parametrize("learner", [by_gradient_steps(Adaptation(2, 0.1)), by_prototypes])
def test_a_query_flows_score_does_not_depend_on_the_other_queries(flows, weights, learner):
    episodes = some_episodes(2)
    fewer = type(episodes)(episodes.tasks, episodes.support, episodes.query[:, :2])
    torch.testing.assert_close(learner(weights, flows, fewer), learner(weights, flows, episodes)[:, :2])


@pytest.mark.parametrize("learner", [by_gradient_steps(Adaptation(1, 0.1)), by_prototypes])
def test_a_training_step_keeps_to_the_networks_device(flows, learner):
    """The device `meta` stands in for a GPU."""
    start, episodes = network.initial_weights(WIDTH).to("meta"), some_episodes(4)
    query_loss(learner(dict(start), flows, episodes), episodes).backward()
    assert start["embed"].grad.is_meta
