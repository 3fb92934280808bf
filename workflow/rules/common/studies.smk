# What the studies of one data set share.

from dea_ids.studies import cross_domain


def study_runs(*patterns, **wildcards):
    """Each pattern for every data set and protocol. Call it from an input function."""
    if not inputs.datasets:
        # Stops the run with the message that says how to name a data set.
        data_of(STUDY, "all", raw=True)
    protocols = list(dict.fromkeys(settings.studies.protocols))
    return expand(patterns, dataset=inputs.datasets, protocol=protocols, **wildcards)


def selection_study_tables(study):
    return {"woa": WOA_SEARCH + WOA_RESULTS, "acafs": ACAFS_SELECTION + ACAFS_RESULTS}[study]


def cross_domain_if_paired(wildcards):
    return f"results/studies/{wildcards.study}/cross_domain.csv" if inputs.has("source", "target") else []


def cross_domain_fits(wildcards):
    """Those that the paper does not fit already."""
    return [
        each for each in cross_domain.experiments(wildcards.study, settings).values() if each not in BATCH_OF
    ]


def cross_domain_metrics(wildcards):
    shared = {metrics_file(paper.Row({}, each)) for each in paper.configurations(settings).values()}
    return [*sorted(shared), f"results/studies/{wildcards.study}/cross_domain.json"]
