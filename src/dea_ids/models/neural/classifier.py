"""The base of the neural classifiers of tables: scikit-learn's interface, validation rows, and storage."""

from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
import torch
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted, validate_data
from torch import Tensor, nn

from dea_ids.data.splitting import deal, join_copies
from dea_ids.errors import InputError
from dea_ids.models.neural.bins import Bins
from dea_ids.models.neural.runtime import best_device, one_thread, reproducible
from dea_ids.models.neural.supervised import Batching, Rows, apply, fit_network
from dea_ids.models.neural.training import Schedule
from dea_ids.models.neural.weights import load_weights, save_weights
from dea_ids.seeds import random_stream

VALIDATION_SHARE = 0.1
MOST_COPIES_HELD_OUT = 10
WEIGHT_DECAY = 0.01


def validation_rows(X: np.ndarray, y: np.ndarray, seed: int, share: float = VALIDATION_SHARE) -> np.ndarray:
    """A share of each class, none of whose rows has a copy among the rest.

    A row with many copies always stays for training: it can be a large part of its class.
    """
    keys = pd.util.hash_pandas_object(pd.DataFrame(X), index=False)
    held = join_copies(deal(y, 1, share, random_stream(seed, "validation")), keys.to_numpy())
    return held & (keys.map(keys.value_counts()).to_numpy() <= MOST_COPIES_HELD_OUT)


class NeuralClassifier(ClassifierMixin, BaseEstimator):
    """A subclass builds `network_`, which turns positions in `bins_` into class logits."""

    KIND: ClassVar[str]
    LABEL_SMOOTHING: ClassVar[float] = 0.0
    STORED: ClassVar[tuple[str, ...]] = ()
    """Further fitted attributes that are saved, as JSON."""

    bins: int
    epochs: int
    epoch_rows: int
    batch_size: int
    learning_rate: float
    patience: int
    random_state: int

    def _build(self) -> nn.Module:
        raise NotImplementedError

    def _train(self, rows: Rows, validation: Rows) -> pd.DataFrame:
        return self._fit_stage(self.network_, rows, validation, self.KIND)

    def _fit_stage(
        self, network: nn.Module, rows: Rows, validation: Rows, label: str, epochs: int | None = None
    ) -> pd.DataFrame:
        schedule = Schedule(epochs or self.epochs, self.learning_rate, self.patience, WEIGHT_DECAY)
        batching = Batching(self.batch_size, self.epoch_rows)
        with reproducible(self.random_state, "batches"):
            return fit_network(
                network,
                rows,
                validation if len(validation) else rows,
                schedule,
                batching,
                label,
                self.LABEL_SMOOTHING,
            )

    def fit(self, X: Any, y: Any, validation: tuple[Any, Any] | None = None) -> Self:
        """`validation` is the rows and classes that choose the epoch; by default a tenth of X is held out.

        Give real rows there if X has synthetic ones.
        """
        rows, held_out = self._prepare(X, y, validation)
        with reproducible(self.random_state, self.KIND):
            self.network_ = self._build().to(best_device())
            self.curves_ = self._train(rows, held_out)
        self.network_.eval()
        return self

    def _prepare(self, X: Any, y: Any, validation: tuple[Any, Any] | None) -> tuple[Rows, Rows]:
        X, y = validate_data(self, X, y, dtype=np.float64)
        self.classes_, codes = np.unique(y, return_inverse=True)
        if len(self.classes_) < 2:
            raise InputError(f"The training rows hold one class only ({self.classes_[0]}). Add another.")
        if validation is None:
            held = validation_rows(X, codes, self.random_state)
            X, codes, held_X, held_codes = X[~held], codes[~held], X[held], codes[held]
        else:
            held_X = validate_data(self, validation[0], reset=False, dtype=np.float64, ensure_min_samples=0)
            held_codes = pd.Index(self.classes_).get_indexer(pd.Index(validation[1]))
            held_X, held_codes = held_X[held_codes >= 0], held_codes[held_codes >= 0]
        self.bins_ = Bins.fit(X, codes, self.bins, random_stream(self.random_state, "bins"))
        device = best_device()
        rows = Rows.distinct(*self._resample(self.bins_.positions(X), codes), device)
        held_out = Rows.distinct(self.bins_.positions(held_X), held_codes, device) if len(held_X) else rows
        return rows, held_out

    def _resample(self, positions: Tensor, codes: np.ndarray) -> tuple[Tensor, np.ndarray]:
        """The training rows, once the validation rows are out of them."""
        return positions, codes

    def positions(self, X: Any) -> Tensor:
        """What `network_` takes, on its device."""
        check_is_fitted(self)
        positions = self.bins_.positions(validate_data(self, X, reset=False, dtype=np.float64))
        return positions.to(next(self.network_.parameters()).device)

    def predict_proba(self, X: Any) -> np.ndarray:
        positions = self.positions(X)
        with one_thread():
            return apply(self.network_, positions).cpu().double().softmax(1).numpy()

    def predict(self, X: Any) -> np.ndarray:
        probabilities = self.predict_proba(X)
        return self.classes_[probabilities.argmax(axis=1)]

    def save(self, path: Path | str) -> None:
        check_is_fitted(self)
        details = {
            "parameters": {name: _plain(value) for name, value in self.get_params().items()},
            "classes": self.classes_.tolist(),
            "features": list(getattr(self, "feature_names_in_", [])),
            "edges": self.bins_.edges,
            "curves": self.curves_.to_dict("list"),
            **{name: getattr(self, name) for name in self.STORED},
        }
        save_weights(Path(path), self.KIND, self.network_.state_dict(), details)

    @classmethod
    def load(cls, path: Path | str) -> Self:
        tensors, details = load_weights(Path(path), cls.KIND)
        try:
            model = cls(**details["parameters"])
            model.classes_, model.bins_ = np.array(details["classes"]), Bins(details["edges"])
            model.n_features_in_, model.curves_ = len(details["edges"]), pd.DataFrame(details["curves"])
            if details["features"]:
                model.feature_names_in_ = np.array(details["features"], object)
            for name in cls.STORED:
                setattr(model, name, details[name])
            with torch.random.fork_rng([]):
                model.network_ = model._build()
            model.network_.load_state_dict(tensors)
        except KeyError, TypeError, ValueError, RuntimeError:
            raise InputError(f"{path} is damaged: its weights do not fit its description.") from None
        model.network_.to(best_device()).eval()
        return model


def _plain(value: Any) -> Any:
    return value.item() if isinstance(value, np.generic) else value
