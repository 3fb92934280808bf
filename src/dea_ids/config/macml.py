"""Settings: the MACML study."""

from typing import Annotated, Any

from pydantic import Field, field_validator

from dea_ids.config.base import Section


class Macml(Section):
    """The MACML study. The paper's text gives only `shots`: the other values are ours."""

    shots: list[Annotated[int, Field(ge=1, le=100)]] = Field(default=[1, 5, 10], min_length=1)
    """The labelled flows of each class that an episode learns from."""
    test_classes: list[str] = Field(default=[])
    """The attack folders that meta-training never sees. By default, the seed picks about 40% of them."""
    class_flows: int = Field(default=2000, ge=100)
    """The most flows kept of each class. Past it, the largest captures are thinned first."""
    idle_seconds: float = Field(default=120, gt=0)
    """After this long without a packet, the same five-tuple begins a new flow."""
    width: int = Field(default=32, ge=8, le=1024, multiple_of=8)
    """The network's channels. It has an attention head for every 8."""
    epochs: int = Field(default=50, ge=1)
    """The most epochs of meta-training."""
    epoch_steps: int = Field(default=12, ge=1)
    """The meta-updates in an epoch."""
    step_tasks: int = Field(default=8, ge=1)
    """The episodes behind one meta-update."""
    patience: int = Field(default=12, ge=1)
    """Epochs without a lower validation loss that end meta-training."""
    learning_rate: float = Field(default=0.005, gt=0)
    """The peak learning rate of the meta-updates."""
    inner_learning_rate: float = Field(default=0.1, gt=0)
    """The learning rate on an episode's support set."""
    inner_steps: int = Field(default=3, ge=1)
    """Gradient steps on the support set in meta-training."""
    adaptation_steps: int = Field(default=10, ge=1)
    """Gradient steps on the support set in a test episode, and in `dea-ids adapt`."""
    invented_share: float = Field(default=0.6, ge=0, le=1)
    """The share of meta-training's attacks that are made up, by changing bytes of training flows.
    With the paper's 0, a network that knows only a few attacks learns those, and not how to learn."""
    first_order: bool = False
    """Whether the meta-gradient leaves out the second derivatives, which is quicker."""
    queries: int = Field(default=15, ge=1)
    """The flows of each class that an episode is scored on, or fewer if a class is small."""
    test_episodes: int = Field(default=50, ge=2)
    """The test episodes for each attack and each number of shots."""

    @field_validator("shots", "test_classes", mode="before")
    @classmethod
    def _one_or_several(cls, value: object) -> object:
        return value if isinstance(value, list | tuple) else [value]

    @field_validator("shots")
    @classmethod
    def _in_order(cls, value: list[int]) -> list[int]:
        return sorted(set(value))

    def only(self, *names: str) -> dict[str, Any]:
        return self.model_dump(mode="json", include=set(names))

    def of_training(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude={"test_classes", "class_flows", "test_episodes"})
