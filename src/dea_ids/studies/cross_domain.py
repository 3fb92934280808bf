"""A study's selector in DEA-IDS's comparison: trained on the source, and tested on the target."""

from dataclasses import replace

from dea_ids.config.settings import Settings
from dea_ids.models.experiment import Experiment
from dea_ids.registry import Method
from dea_ids.studies import paper


def experiments(study: str, settings: Settings) -> dict[str, Experiment]:
    """The paper's four configurations, each followed by itself with the study's selector added last."""
    parameters = {"woa": settings.woa.search, "acafs": settings.acafs.selection}[study]
    selector = Method.of(study, **parameters.plain(), random_state=settings.seed)
    named = {}
    for name, experiment in paper.configurations(settings).items():
        named[name] = experiment
        added = f"{name.removesuffix('_only')}_{study}".removeprefix("baseline_")
        named[added] = replace(experiment, selector=(*experiment.selectors, selector))
    return named
