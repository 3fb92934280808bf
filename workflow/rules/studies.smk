# Reads: results/studies/<study>/<dataset>/<protocol>/summary.csv.
# Writes: results/studies/<study>/summary.csv.


include: "common/studies.smk"


rule study_summary:
    input:
        parts=lambda wildcards: study_runs(
            "results/studies/{study}/{dataset}/{protocol}/summary.csv", study=wildcards.study
        ),
    output:
        summary="results/studies/{study}/summary.csv",
    log:
        "results/logs/{study}/summary.log",
    wildcard_constraints:
        study="woa|acafs|xfuse",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=300,
        runtime=5,
    params:
        job=job("study_summaries.merge"),
    script:
        JOB
