"""ACAFS's TabTransformer (section 2.5.2, after Huang et al. 2020). Its sizes are ours."""

from torch import nn

from dea_ids.models.neural.attention import TransformerBlock
from dea_ids.models.neural.bins import BinFill, Tokens
from dea_ids.models.neural.classifier import NeuralClassifier

HIDDEN_UNITS = 128


class TabTransformer(NeuralClassifier):
    """An embedding for each column, transformer blocks over them, and a perceptron on the result.

    The original lets numbers bypass the transformer. Flow features are nearly all numbers, which would leave
    it nothing to attend to, so here they are binned and embedded too.
    """

    KIND = "tab_transformer"

    def __init__(
        self,
        width: int = 16,
        layers: int = 2,
        heads: int = 2,
        bins: int = 32,
        epochs: int = 10,
        epoch_rows: int = 50_000,
        batch_size: int = 128,
        learning_rate: float = 0.003,
        patience: int = 3,
        random_state: int = 42,
    ) -> None:
        self.width = width
        self.layers = layers
        self.heads = heads
        self.bins = bins
        self.epochs = epochs
        self.epoch_rows = epoch_rows
        self.batch_size = batch_size
        self.learning_rate = learning_rate
        self.patience = patience
        self.random_state = random_state

    def _build(self) -> nn.Module:
        counts = self.bins_.counts
        return nn.Sequential(
            BinFill(counts),
            Tokens(counts, len(counts), self.width),
            *(TransformerBlock(self.width, self.heads) for _ in range(self.layers)),
            nn.LayerNorm(self.width),
            nn.Flatten(),
            nn.Linear(len(counts) * self.width, HIDDEN_UNITS),
            nn.ReLU(),
            nn.Linear(HIDDEN_UNITS, len(self.classes_)),
        )


METHOD = TabTransformer
QUICK = {"epochs": 2, "layers": 1}
