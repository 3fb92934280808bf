# Which classifiers the ACAFS study fits here, since the networks need the extra `deep`.

from dea_ids.models.classifiers import CLASSIFIERS
from dea_ids.models.neural.extra import HOW_TO_INSTALL, has_deep
from dea_ids.studies import acafs as acafs_study


include: "neural.smk"


def why_no_networks():
    if not settings.acafs.networks.enabled:
        return "The setting acafs.networks.enabled is false."
    return "" if has_deep() else f"They need the extra 'deep'. {HOW_TO_INSTALL}"


ACAFS_BATCHES = acafs_study.batches(settings.acafs, settings.seed)
if why_no_networks():
    del ACAFS_BATCHES["networks"]


def acafs_classifiers(batch):
    return {run.classifier for run in ACAFS_BATCHES[batch]}


def acafs_fits_networks(batch):
    return not acafs_classifiers(batch).isdisjoint(acafs_study.NETWORKS)


def acafs_needs(wildcards):
    what = f"The classifier {settings.acafs.sweeps.classifier}"
    return needs_deep(what)(wildcards) if acafs_fits_networks(wildcards.batch) else []


def acafs_fitting_job(wildcards):
    names = map(acafs_study.registered_name, acafs_classifiers(wildcards.batch))
    return job("acafs_fits.fit", *map(CLASSIFIERS.module_of, names))


def acafs_runs(batch):
    return [asdict(run) for run in ACAFS_BATCHES[batch]]


def acafs_networks(wildcards):
    return settings.acafs.networks.plain() if acafs_fits_networks(wildcards.batch) else None
