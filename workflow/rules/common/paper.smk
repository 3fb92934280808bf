# Which experiments each job of paper.smk fits and reads.

from dea_ids.features.selectors import SELECTORS
from dea_ids.models.classifiers import CLASSIFIERS
from dea_ids.studies import paper

BATCHES = paper.batches(settings)
BATCH_OF = {experiment: batch for batch, experiments in BATCHES.items() for experiment in experiments}
TABLES = paper.tables(settings)
BASELINE = paper.configurations(settings)["baseline"]


def experiments_in(wildcards):
    return [asdict(experiment) for experiment in BATCHES[wildcards.batch]]


def fitting_job(wildcards):
    experiments = BATCHES[wildcards.batch]
    models = {CLASSIFIERS.module_of(each.model.name) for each in experiments}
    selectors = {SELECTORS.module_of(each.selector.name) for each in experiments if each.selector}
    return job("fits.fit_batch", *models, *selectors)


def drift_if_selecting(wildcards):
    return rules.drift.output.table if any(each.selector for each in BATCHES[wildcards.batch]) else []


def metrics_behind(wildcards):
    batches = {BATCH_OF[experiment] for experiment in TABLES[int(wildcards.number)].values()}
    return expand("results/evaluation/{batch}.json", batch=sorted(batches))
