"""ACAFS's two-stage CNN (section 2.5.1). Its sizes are ours."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import torch
from torch import Tensor, nn

from dea_ids.data.columns import BENIGN
from dea_ids.errors import InputError
from dea_ids.models.neural.bins import BinFill, Tokens
from dea_ids.models.neural.calibration import calibration_error, fit_temperature
from dea_ids.models.neural.classifier import NeuralClassifier
from dea_ids.models.neural.supervised import Rows, apply

EMBEDDING_WIDTH = 8
HIDDEN_UNITS = 128


class FeatureCNN(nn.Module):
    """Two convolutions along the embedded features, the second with a stride of 2, then two dense layers."""

    def __init__(self, counts: Sequence[int], channels: int, classes: int) -> None:
        super().__init__()
        self.embed = nn.Sequential(BinFill(counts), Tokens(counts, len(counts), EMBEDDING_WIDTH))
        self.classify = nn.Sequential(
            nn.Conv1d(EMBEDDING_WIDTH, channels, 3, padding=1),
            nn.ReLU(),
            nn.Conv1d(channels, channels, 3, stride=2, padding=1),
            nn.ReLU(),
            nn.Flatten(),
            nn.Linear(channels * math.ceil(len(counts) / 2), HIDDEN_UNITS),
            nn.ReLU(),
            nn.Linear(HIDDEN_UNITS, classes),
        )

    def forward(self, positions: Tensor) -> Tensor:
        return self.classify(self.embed(positions).transpose(1, 2))


class GateThenAttack(nn.Module):
    """Log-probabilities: of benign from the gate, and of an attack type from both networks."""

    temperatures: Tensor

    def __init__(self, counts: Sequence[int], channels: int, classes: int, benign: int) -> None:
        super().__init__()
        self.benign = benign
        self.gate = FeatureCNN(counts, channels, 2)
        self.attack = FeatureCNN(counts, channels, classes - 1) if classes > 2 else None
        self.register_buffer("temperatures", torch.ones(2))

    def forward(self, positions: Tensor) -> Tensor:
        benign, attacks = (self.gate(positions) / self.temperatures[0]).log_softmax(1).split(1, dim=1)
        if self.attack is not None:
            attacks = attacks + (self.attack(positions) / self.temperatures[1]).log_softmax(1)
        return torch.cat([attacks[:, : self.benign], benign, attacks[:, self.benign :]], dim=1)

    def decide(self, probabilities: Tensor) -> Tensor:
        """A row that the gate flags is an attack, however unsure its type is."""
        attacks = probabilities.clone()
        attacks[:, self.benign] = -1
        return torch.where(probabilities[:, self.benign] >= 0.5, self.benign, attacks.argmax(1))


class TwoStageCNN(NeuralClassifier):
    """A gate parts benign rows from attacks, and a second network, trained on attacks alone, names the type.

    `benign` is the benign class: by default `Benign`, or else the first. Each stage gets a temperature from
    the validation rows; `calibration_` has them, and the calibration error there before and after.
    """

    KIND = "two_stage_cnn"
    STORED = ("calibration_",)
    network_: GateThenAttack

    def __init__(
        self,
        benign: Any = None,
        channels: int = 32,
        bins: int = 32,
        epochs: int = 10,
        epoch_rows: int = 100_000,
        batch_size: int = 128,
        learning_rate: float = 0.003,
        patience: int = 3,
        random_state: int = 42,
    ) -> None:
        self.benign = benign
        self.channels = channels
        self.bins = bins
        self.epochs = epochs
        self.epoch_rows = epoch_rows
        self.batch_size = batch_size
        self.learning_rate = learning_rate
        self.patience = patience
        self.random_state = random_state

    def predict(self, X: Any) -> np.ndarray:
        probabilities = torch.from_numpy(self.predict_proba(X))
        return self.classes_[self.network_.decide(probabilities).numpy()]

    def _build(self) -> nn.Module:
        classes, benign = self.classes_.tolist(), self.benign
        if benign is None:
            benign = BENIGN if BENIGN in classes else classes[0]
        if benign not in classes:
            raise InputError(f"The two-stage CNN needs training rows of the benign class, {benign}.")
        return GateThenAttack(self.bins_.counts, self.channels, len(classes), classes.index(benign))

    def _train(self, rows: Rows, validation: Rows) -> pd.DataFrame:
        stages = {"gate": (self.network_.gate, self._attack_or_not)}
        if self.network_.attack is not None:
            stages["attack"] = (self.network_.attack, self._attack_types)
        curves, temperatures = [], torch.ones(2)
        for index, (name, (network, task)) in enumerate(stages.items()):
            held_out = task(validation)
            curves.append(self._fit_stage(network, task(rows), held_out, name))
            if len(held_out):
                temperatures[index] = fit_temperature(held_out.through(network))
        self._calibrate(temperatures, validation)
        return pd.concat(curves, ignore_index=True)

    def _attack_or_not(self, rows: Rows) -> Rows:
        return replace(rows, classes=(rows.classes != self.network_.benign).long())

    def _attack_types(self, rows: Rows) -> Rows:
        attacks = rows.where(rows.classes != self.network_.benign)
        return replace(attacks, classes=attacks.classes - (attacks.classes > self.network_.benign).long())

    def _calibrate(self, temperatures: Tensor, validation: Rows) -> None:
        before = self._calibration_error(validation)
        self.network_.temperatures.copy_(temperatures)
        # A lower cross-entropy need not mean a lower calibration error.
        if (after := self._calibration_error(validation)) > before:
            self.network_.temperatures.fill_(1)
        gate, attack = self.network_.temperatures.tolist()
        self.calibration_ = {
            "gate_temperature": gate,
            "attack_temperature": attack,
            "error_before": before,
            "error_after": min(before, after),
        }

    def _calibration_error(self, rows: Rows) -> float:
        probabilities = apply(self.network_, rows.inputs).exp()
        decided = self.network_.decide(probabilities)
        confidence = probabilities.gather(1, decided[:, None])[:, 0]
        return calibration_error(confidence, decided == rows.classes, rows.copies)


METHOD = TwoStageCNN
QUICK = {"epochs": 2, "channels": 8}
