"""A second-order MAML step, beside plain loops over its tasks.

Both loops adapt one task at a time with `torch.autograd.grad`, and give the same meta-gradient. The first is
the usual one: every flow is a 16 x 256 tensor. The second is also given our packing of short flows.
"""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import torch
from harness import Cost, arguments, compare, time_function
from torch.nn import functional

from dea_ids.config.demo import Demo
from dea_ids.config.macml import Macml
from dea_ids.config.reading import Reading, Split
from dea_ids.data.demo_captures import write_captures
from dea_ids.data.flow_sets import members_of
from dea_ids.data.flow_split import SIDE, split_flows
from dea_ids.models.macml.episodes import Episodes, class_counts, draw_episodes, random_tasks
from dea_ids.models.macml.learners import Learner, by_gradient_steps, query_loss
from dea_ids.models.macml.maml import Adaptation
from dea_ids.models.macml.network import Weights, for_classes, initial_weights, logits
from dea_ids.models.macml.packing import SCALED, SHUT, Packed, pack
from dea_ids.traffic.flow_bytes import PACKETS, Flows

SETTINGS = Macml()
HOW = Adaptation(SETTINGS.inner_steps, SETTINGS.inner_learning_rate)
ROUNDS = 5


def a_row_each(flows: Flows, which: np.ndarray) -> Packed:
    filled = torch.from_numpy(np.arange(PACKETS) < flows.lengths[which, None])
    position = torch.arange(PACKETS) * filled
    return Packed(
        torch.from_numpy(SCALED[flows.tensors(which)]),
        position,
        (position > 0)[..., None].float(),
        ~filled[:, None, :] * SHUT,
        torch.block_diag(*(filled / filled.sum(1, keepdim=True))),
    )


def packed(flows: Flows, which: np.ndarray) -> Packed:
    return pack(flows, which[None], torch.empty(0)).one()


def loop(
    lay_out: Callable[[Flows, np.ndarray], Packed], start: Weights, flows: Flows, episodes: Episodes
) -> torch.Tensor:
    labels, results = torch.from_numpy(episodes.support_labels), []
    for support_flows, query_flows in zip(episodes.support, episodes.query, strict=True):
        support, weights = lay_out(flows, support_flows), for_classes(start, episodes.classes)
        for _ in range(HOW.steps):
            loss = functional.cross_entropy(logits(weights, support)[0], labels)
            gradients = torch.autograd.grad(loss, list(weights.values()), create_graph=True)
            weights = {
                name: weights[name].sub(gradient, alpha=HOW.learning_rate)
                for name, gradient in zip(weights, gradients, strict=True)
            }
        results.append(logits(weights, lay_out(flows, query_flows), logits(weights, support)[1])[0])
    return torch.stack(results)


def measure(name: str, location: Path) -> None:
    table = split_flows(str(location), Reading(), Split(), SETTINGS, seed=42)[0]
    flows, members, random = (
        Flows.of(table),
        members_of(table, table[SIDE] == "train"),
        np.random.default_rng(0),
    )
    steps = [
        draw_episodes(
            members,
            random_tasks(members, classes, SETTINGS.step_tasks, random),
            shots,
            SETTINGS.queries,
            random,
        )
        for classes in class_counts(members)
        for shots in SETTINGS.shots
    ]
    network = initial_weights(SETTINGS.width)

    def meta_gradient(learner: Learner) -> torch.Tensor:
        network.zero_grad()
        for episodes in steps:
            query_loss(learner(dict(network), flows, episodes), episodes).backward()
        return torch.cat([each.grad.flatten() for each in network.values()])

    learners = {
        "ours": by_gradient_steps(HOW),
        "a loop over tasks": partial(loop, a_row_each),
        "the loop, on packed flows": partial(loop, packed),
    }
    ours, *others = map(meta_gradient, learners.values())
    if any((other - ours).norm() > 0.02 * ours.norm() for other in others):
        raise SystemExit("The meta-gradients differ.")
    rounds = [
        [time_function(partial(meta_gradient, each)) for each in learners.values()] for _ in range(ROUNDS)
    ]
    best = (min(costs, key=lambda cost: cost.seconds) for costs in zip(*rounds, strict=True))
    our_step, *loops = (Cost(cost.seconds / len(steps), cost.cpu_seconds / len(steps)) for cost in best)
    for title, cost in zip(list(learners)[1:], loops, strict=True):
        compare(f"A MAML step of {SETTINGS.step_tasks} tasks, {name}", our_step, title, cost)


if __name__ == "__main__":
    torch.set_num_threads(1)
    torch.manual_seed(0)
    if slices := arguments(__doc__).slices:
        measure("real captures", slices / "captures")
    with tempfile.TemporaryDirectory() as folder:
        write_captures(Path(folder), "demo-clinic", Demo())
        measure("synthetic captures", Path(folder))
