"""Meta-train the MAC network, with MAML or as a prototypical network."""

from pathlib import Path

from dea_ids.config.macml import Macml
from dea_ids.data.columns import BENIGN
from dea_ids.data.flow_sets import members_of
from dea_ids.data.flow_split import SIDE
from dea_ids.data.pools import read_pool
from dea_ids.models.macml.episodes import attacks_in
from dea_ids.models.macml.learners import by_gradient_steps, by_prototypes
from dea_ids.models.macml.maml import Adaptation
from dea_ids.models.macml.meta_training import meta_train
from dea_ids.models.macml.stored import PROTOTYPES, START, Details, Start, untrained_network
from dea_ids.models.neural.runtime import one_thread
from dea_ids.spreadsheet import write_csv
from dea_ids.traffic.flow_bytes import Flows


def fit(
    method: str, train: Path, settings: Macml, seed: int, synthetic: bool, model: Path, curve: Path
) -> None:
    table = read_pool(train)
    training, validation = (members_of(table, table[SIDE] == side) for side in ("train", "validation"))
    inner_loop = Adaptation(settings.inner_steps, settings.inner_learning_rate, settings.first_order)
    learner, kind = (
        (by_gradient_steps(inner_loop), START) if method == "macml" else (by_prototypes, PROTOTYPES)
    )
    network = untrained_network(settings.width, seed)
    with one_thread():
        epochs = meta_train(network, learner, Flows.of(table), training, validation, settings, seed, method)
    known = {"classes": [BENIGN, *attacks_in(training)], "synthetic": synthetic}
    Start(dict(network), Details.model_validate(settings.plain() | known)).save(model, kind)
    write_csv(epochs.assign(stage=method), curve)
