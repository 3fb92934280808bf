include: "workflow/Snakefile"


rule all:
    default_target: True
    """Everything that the named data allows."""
    input:
        ALL,
    localrule: True
