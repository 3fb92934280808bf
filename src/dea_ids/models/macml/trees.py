"""The baseline without a network: XGBoost, fitted to each episode's support set."""

import numpy as np

from dea_ids.features.boosting import train_booster
from dea_ids.models.macml.episodes import Episodes
from dea_ids.traffic.flow_bytes import Flows

ROUNDS = 30


def boosted_predictions(flows: Flows, episodes: Episodes) -> np.ndarray:
    """(episode, query flow). It reads the same 4,096 bytes as the network."""
    predicted = np.zeros_like(episodes.query)
    for number, (support, query) in enumerate(zip(episodes.support, episodes.query, strict=True)):
        known, asked = (flows.tensors(each).reshape(len(each), -1) for each in (support, query))
        varying = np.ptp(known, axis=0) > 0
        if varying.any():
            # The library's least leaf weight of 1 would forbid every split among fewer than eight flows.
            booster = train_booster(
                known[:, varying], episodes.support_labels, episodes.classes, ROUNDS, min_child_weight=0
            )
            scores = booster.inplace_predict(asked[:, varying])
            predicted[number] = scores > 0.5 if scores.ndim == 1 else scores.argmax(axis=1)
    return predicted
