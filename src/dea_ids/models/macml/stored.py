"""The models that users keep: a meta-trained start, and a classifier adapted from it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import torch
from pydantic import BaseModel, Field, ValidationError
from torch import Tensor, nn

from dea_ids.data.columns import BENIGN
from dea_ids.errors import InputError
from dea_ids.models.macml.episodes import Members, attacks_in
from dea_ids.models.macml.maml import Adaptation, adapt
from dea_ids.models.macml.network import Statistics, Weights, for_classes, initial_weights, logits
from dea_ids.models.macml.packing import pack
from dea_ids.models.neural.runtime import best_device, one_thread, reproducible
from dea_ids.models.neural.weights import load_weights, save_weights
from dea_ids.traffic.flow_bytes import Flows

START, PROTOTYPES, ADAPTED = "meta-trained MACML", "MAC prototype", "fine-tuned MACML"
BATCH_FLOWS = 256


class Details(BaseModel):
    width: int = Field(ge=8, le=1024, multiple_of=8)
    idle_seconds: float = Field(gt=0)
    adaptation_steps: int = Field(ge=1)
    inner_learning_rate: float = Field(gt=0)
    classes: list[str] = Field(min_length=2)
    """Benign traffic, then the attacks that it was meta-trained on, or adapted to."""
    synthetic: bool

    @property
    def adaptation(self) -> Adaptation:
        return Adaptation(self.adaptation_steps, self.inner_learning_rate)


def untrained_network(width: int, seed: int) -> nn.ParameterDict:
    with reproducible(seed, "macml"):
        return initial_weights(width).to(best_device())


@dataclass(frozen=True)
class Start:
    weights: Weights
    details: Details

    def save(self, path: Path, kind: str = START) -> None:
        save_weights(path, kind, self.weights, self.details.model_dump())

    @classmethod
    def load(cls, path: Path, kind: str = START) -> Self:
        return cls(*_load(path, kind))

    @torch.no_grad()
    def adapted_to(self, flows: Flows, members: Members) -> FlowClassifier:
        """The flows of the smaller classes are repeated, so that all classes weigh the same."""
        classes, like = [BENIGN, *attacks_in(members)], self.weights["head"]
        shots = max(map(len, members.values()))
        support = np.concatenate([np.resize(members[name], shots) for name in classes])
        labels = torch.arange(len(classes), device=like.device).repeat_interleave(shots)
        with one_thread():
            packed = pack(flows, support[None], like)
            start = for_classes(self.weights, len(classes))
            weights, statistics = adapt(start, packed, labels, self.details.adaptation)
        return FlowClassifier(
            {name: each[0] for name, each in weights.items()},
            Statistics(*(each[0] for each in statistics)),
            self.details.model_copy(update={"classes": classes}),
        )


@dataclass(frozen=True)
class FlowClassifier:
    weights: Weights
    statistics: Statistics
    details: Details

    def save(self, path: Path) -> None:
        save_weights(path, ADAPTED, self.weights | self.statistics._asdict(), self.details.model_dump())

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            tensors, details = _load(path, ADAPTED)
        except InputError as error:
            raise InputError(f"{error} `dea-ids adapt` writes the model that scores flows.") from None
        statistics = Statistics(*(tensors.pop(name) for name in Statistics._fields))
        return cls(tensors, statistics, details)

    @torch.no_grad()
    def probabilities(self, flows: Flows) -> np.ndarray:
        """A column for each of `details.classes`."""
        scores = np.empty((len(flows), len(self.details.classes)))
        with one_thread():
            for at in range(0, len(flows), BATCH_FLOWS):
                batch = np.arange(at, min(at + BATCH_FLOWS, len(flows)))
                packed = pack(flows, batch[None], self.weights["head"]).one()
                scores[batch] = logits(self.weights, packed, self.statistics)[0].softmax(-1).cpu().numpy()
        return scores


def _load(path: Path, kind: str) -> tuple[dict[str, Tensor], Details]:
    tensors, stored = load_weights(path, kind)
    damaged = InputError(f"{path} is damaged: its weights do not fit the network that it describes.")
    try:
        details = Details.model_validate(stored)
    except ValidationError:
        raise damaged from None
    with torch.device("meta"):
        expected: Weights = dict(initial_weights(details.width))
    shapes = {name: tuple(each.shape) for name, each in expected.items()}
    if kind == ADAPTED:
        width, classes = details.width, len(details.classes)
        shapes |= {"head": (classes, width), "head_bias": (classes,)}
        shapes |= {"mean": (2 * width,), "variance": (2 * width,), "centre": (width,), "spread": ()}
    fits = shapes == {name: tuple(each.shape) for name, each in tensors.items()}
    if not fits or not all(each.isfinite().all() for each in tensors.values()):
        raise damaged
    return {name: each.to(best_device(), torch.float32) for name, each in tensors.items()}, details
