"""Meta-training: one start for every number of shots and of classes."""

from collections.abc import Iterator
from itertools import cycle, islice, product

import numpy as np
import pandas as pd
from torch import Tensor, nn

from dea_ids.config.macml import Macml
from dea_ids.data.columns import BENIGN
from dea_ids.models.macml.episodes import (
    Episodes,
    Members,
    class_counts,
    draw_episodes,
    draw_flows,
    flatten,
    random_tasks,
)
from dea_ids.models.macml.invention import invent_attacks
from dea_ids.models.macml.learners import Learner, query_logits, query_loss
from dea_ids.models.neural.training import Schedule, train
from dea_ids.seeds import random_stream
from dea_ids.traffic.flow_bytes import Flows

VALIDATION_EPISODES = 8
"""Of each shape."""


def meta_train(
    network: nn.ParameterDict,
    learner: Learner,
    flows: Flows,
    training: Members,
    validation: Members,
    settings: Macml,
    seed: int,
    label: str,
) -> pd.DataFrame:
    """The learning curve. Validation episodes learn from training flows, and are scored on `validation`."""
    random = random_stream(seed, "macml", "meta-training")
    shapes = list(product(class_counts(training), settings.shots))
    held_out = [_validation_episodes(training, validation, *shape, settings, random) for shape in shapes]
    next_shapes = cycle(shapes)

    def losses() -> Iterator[Tensor]:
        for classes, shots in islice(next_shapes, settings.epoch_steps):
            tasks = random_tasks(training, classes, settings.step_tasks, random)
            episodes = draw_episodes(training, tasks, shots, settings.queries, random)
            drawn, episodes = invent_attacks(
                flows, episodes, training[BENIGN], settings.invented_share, random
            )
            yield query_loss(learner(dict(network), drawn, episodes), episodes)

    def validate() -> dict[str, float]:
        scores = [_scores(query_logits(learner, dict(network), flows, each), each) for each in held_out]
        return {str(name): value for name, value in pd.DataFrame(scores).mean(skipna=False).items()}

    schedule = Schedule(settings.epochs, settings.learning_rate, settings.patience)
    return train(network, losses, settings.epoch_steps, validate, schedule, label)


def _validation_episodes(
    training: Members,
    validation: Members,
    classes: int,
    shots: int,
    settings: Macml,
    random: np.random.Generator,
) -> Episodes:
    tasks = random_tasks(training, classes, VALIDATION_EPISODES, random)
    queries = min(settings.queries, *map(len, validation.values()))
    support, query = (
        draw_flows(training, tasks, shots, random),
        draw_flows(validation, tasks, queries, random),
    )
    return Episodes(tasks, flatten(support), flatten(query))


def _scores(logits: Tensor, episodes: Episodes) -> dict[str, float]:
    predicted, truth = logits.argmax(-1).cpu().numpy(), episodes.query_labels
    return {
        "validation_loss": float(query_loss(logits, episodes)),
        "validation_accuracy": (predicted == truth).mean(),
        "validation_detection_rate": (predicted[:, truth > 0] > 0).mean(),
    }
