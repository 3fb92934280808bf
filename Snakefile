include: "workflow/Snakefile"
include: "workflow/rules/common/cluster.smk"


add_snakemakes_memory_on_a_cluster()


rule all:
    """Everything that the named data allows."""
    default_target: True
    input:
        ALL,
    localrule: True
