# What the studies of one data set share.


def study_runs(*patterns, **wildcards):
    """Each pattern for every data set and protocol. Call it from an input function."""
    if not inputs.datasets:
        # Stops the run with the message that says how to name a data set.
        data_of(STUDY, "all", raw=True)
    protocols = list(dict.fromkeys(settings.studies.protocols))
    return expand(patterns, dataset=inputs.datasets, protocol=protocols, **wildcards)
