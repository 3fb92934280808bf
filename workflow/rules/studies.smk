# Reads: results/studies/<study>/<dataset>/<protocol>/, and the paper's pools.
# Writes: results/studies/<study>/summary.csv. For WOA and ACAFS also the cross-domain comparison, the
# figures, and the study's section of the report.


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


rule cross_domain_fit:
    input:
        source="results/pools/source.parquet",
        target="results/pools/target_train.parquet",
        drift=rules.drift.output.table,
    output:
        models=directory("results/studies/{study}/models/cross_domain"),
    log:
        "results/logs/{study}/cross_domain_fit.log",
    wildcard_constraints:
        study="woa|acafs",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=batch_memory,
        runtime=60,
    params:
        job=lambda wildcards: paper_fitting_job(cross_domain_fits(wildcards)),
        experiments=lambda wildcards: list(map(asdict, cross_domain_fits(wildcards))),
    script:
        JOB


rule cross_domain_evaluate:
    input:
        models=rules.cross_domain_fit.output.models,
        test="results/pools/target_test.parquet",
    output:
        metrics="results/studies/{study}/cross_domain.json",
    log:
        "results/logs/{study}/cross_domain_evaluate.log",
    wildcard_constraints:
        study="woa|acafs",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=batch_memory,
        runtime=10,
    params:
        job=job("evaluations.evaluate_batch"),
        experiments=lambda wildcards: list(map(asdict, cross_domain_fits(wildcards))),
    script:
        JOB


rule cross_domain_table:
    input:
        metrics=cross_domain_metrics,
    output:
        table="results/studies/{study}/cross_domain.csv",
    log:
        "results/logs/{study}/cross_domain_table.log",
    wildcard_constraints:
        study="woa|acafs",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=300,
        runtime=5,
    params:
        job=job("cross_domain.tabulate"),
        experiment_keys=lambda wildcards: {
            name: each.key for name, each in cross_domain.experiments(wildcards.study, settings).items()
        },
    script:
        JOB


rule study_figures:
    input:
        tables=lambda wildcards: [
            table.format(**wildcards) for table in selection_study_tables(wildcards.study)
        ],
    output:
        figures=directory("results/studies/{study}/{dataset}/{protocol}/figures"),
    log:
        "results/logs/{study}/figures/{dataset}-{protocol}.log",
    wildcard_constraints:
        study="woa|acafs",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=600,
        runtime=10,
    params:
        job=job("study_reports.draw"),
    script:
        JOB


rule study_section:
    input:
        pools=lambda _: study_runs(study_pool("train")),
        figures=lambda wildcards: study_runs(*rules.study_figures.output, study=wildcards.study),
        tables=lambda wildcards: study_runs(*selection_study_tables(wildcards.study)),
        cross_domain=cross_domain_if_paired,
    output:
        section=f"{SECTIONS}/{{study}}.json",
    log:
        "results/logs/{study}/section.log",
    wildcard_constraints:
        study="woa|acafs",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=500,
        runtime=5,
    params:
        job=job("study_reports.describe"),
    script:
        JOB
