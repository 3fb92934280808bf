# On a cluster, two Snakemake processes of about 110 MB each run inside every job, and count against its memory.

SNAKEMAKE_MB = 300


def with_snakemakes_memory(declared):
    def total(wildcards, input, attempt, threads):
        own = declared.evaluate(wildcards, input=input, attempt=attempt, threads=threads).value
        # A need that depends on an input is unknown until the input exists.
        return own + SNAKEMAKE_MB if isinstance(own, int) else own

    return total


def add_snakemakes_memory_on_a_cluster():
    if workflow.resource_settings.nodes is None:
        return
    for each in workflow.rules:
        if "mem_mb" in each.resources:
            each.resources["mem_mb"] = with_snakemakes_memory(each.resources["mem_mb"])
