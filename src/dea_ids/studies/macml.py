"""The experiments of the MACML paper: every method on the same test episodes."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from dea_ids.config.macml import Macml
from dea_ids.data.columns import BENIGN, FAMILY
from dea_ids.data.descriptions import name_key
from dea_ids.data.flow_sets import members_of
from dea_ids.evaluation.episodes import episode_confusions, episode_metrics
from dea_ids.models.macml.episodes import (
    BINARY,
    Episodes,
    Members,
    Task,
    attacks_in,
    class_counts,
    draw_episodes,
    random_tasks,
)
from dea_ids.models.macml.learners import Learner, by_gradient_steps, by_prototypes, query_logits
from dea_ids.models.macml.network import Weights
from dea_ids.models.macml.stored import Start, untrained_network
from dea_ids.models.macml.trees import boosted_predictions
from dea_ids.models.neural.runtime import one_thread
from dea_ids.progress import progress
from dea_ids.seeds import random_stream
from dea_ids.traffic.flow_bytes import CONTENT, Flows


@dataclass(frozen=True)
class Trained:
    """What was learnt from one set of captures, and from which flows."""

    start: Start
    prototypes: Start
    flows: pd.DataFrame


def unseen_members(test: pd.DataFrame, training: pd.DataFrame, shots: int) -> Members:
    """The test flows without any that meta-training saw, and without the attacks that it saw by name."""
    seen_attacks = set(map(name_key, set(training[FAMILY]) - {BENIGN}))
    # Series.isin would drop the zeros that end each flow's bytes.
    is_copy = test[CONTENT].map(set(training[CONTENT]).__contains__)
    seen = is_copy | test[FAMILY].map(name_key).isin(seen_attacks)
    members = {name: each for name, each in members_of(test, ~seen).items() if len(each) > shots}
    return members if BENIGN in members and len(members) > 1 else {}


def draw_test_episodes(members: Members, settings: Macml, seed: int) -> Iterator[tuple[int, Episodes]]:
    """For each number of shots: every attack against benign traffic, then four classes at a time."""
    for classes in class_counts(members):
        for shots in settings.shots:
            random, count = random_stream(seed, "macml", "test", classes, shots), settings.test_episodes
            tasks: list[Task] = (
                [(BENIGN, attack) for attack in attacks_in(members) for _ in range(count)]
                if classes == BINARY
                else random_tasks(members, classes, count, random)
            )
            yield shots, draw_episodes(members, tasks, shots, settings.queries, random)


def run_experiments(
    test: pd.DataFrame, trained: dict[str, Trained], settings: Macml, seed: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A row for each episode and method, and the confusion counts, for each set that was meta-trained on."""
    flows, untrained = Flows.of(test), dict(untrained_network(settings.width, seed))
    scores, cells = [], []
    baselines: dict[bytes, dict[str, np.ndarray]] = {}

    def predict(learner: Learner, weights: Weights, episodes: Episodes) -> np.ndarray:
        with one_thread():
            return query_logits(learner, weights, flows, episodes).argmax(-1).cpu().numpy()

    for name, models in trained.items():
        steps = by_gradient_steps(models.start.details.adaptation)
        members = unseen_members(test, models.flows, max(settings.shots))
        for shots, episodes in progress(list(draw_test_episodes(members, settings, seed)), f"From {name}"):
            # The baselines learn nothing from a set, and most sets leave the same episodes.
            drawn = episodes.support.tobytes() + episodes.query.tobytes()
            if drawn not in baselines:
                baselines[drawn] = {
                    "untrained": predict(steps, untrained, episodes),
                    "xgboost": boosted_predictions(flows, episodes),
                }
            predictions = {
                "macml": predict(steps, models.start.weights, episodes),
                "prototypes": predict(by_prototypes, models.prototypes.weights, episodes),
            }
            task = "binary" if episodes.classes == BINARY else "four-class"
            attacks = [", ".join(each[1:]) for each in episodes.tasks]
            for method, predicted in (predictions | baselines[drawn]).items():
                key: dict[str, Any] = {"trained_on": name, "task": task, "shots": shots, "method": method}
                confusions = episode_confusions(episodes.query_labels, predicted)
                keys = pd.DataFrame(key | {"attack": attacks, "episode": np.arange(len(episodes))})
                scores.append(keys.join(episode_metrics(confusions)))
                cells.append(_cells(confusions, episodes).assign(**key)[[*key, "true", "predicted", "flows"]])
    return pd.concat(scores, ignore_index=True), pd.concat(cells, ignore_index=True)


def _cells(confusions: np.ndarray, episodes: Episodes) -> pd.DataFrame:
    names, (episode, true, predicted) = np.array(episodes.tasks), np.nonzero(confusions)
    cells = pd.DataFrame({"true": names[episode, true], "predicted": names[episode, predicted]})
    counted = cells.assign(flows=confusions[episode, true, predicted])
    return counted.groupby(["true", "predicted"], as_index=False).sum()
