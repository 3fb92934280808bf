# Reads: results/pools/.
# Writes: results/drift/, models/, evaluation/, shap/, and the DEA-IDS paper's tables and figures.


include: "common/paper.smk"


rule drift:
    input:
        source="results/pools/source.parquet",
        target="results/pools/target_train.parquet",
    output:
        table="results/drift/drift.csv",
        stable="results/drift/stable_features.txt",
    log:
        "results/logs/drift.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=500,
        runtime=10,
    params:
        job=job("drift.measure"),
        threshold=settings.ks_threshold,
    script:
        JOB


rule fit:
    input:
        source="results/pools/source.parquet",
        target="results/pools/target_train.parquet",
        drift=drift_if_selecting,
    output:
        models=directory("results/models/{batch}"),
    log:
        "results/logs/fit/{batch}.log",
    wildcard_constraints:
        batch="|".join(BATCHES),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=1000,
        runtime=60,
    params:
        job=fitting_job,
        experiments=experiments_in,
    script:
        JOB


rule evaluate:
    input:
        models="results/models/{batch}",
        test="results/pools/target_test.parquet",
    output:
        metrics="results/evaluation/{batch}.json",
    log:
        "results/logs/evaluate/{batch}.log",
    wildcard_constraints:
        batch="|".join(BATCHES),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=600,
        runtime=30,
    params:
        job=job("evaluations.evaluate_batch"),
        experiments=experiments_in,
    script:
        JOB


rule drift_table:
    input:
        drift=rules.drift.output.table,
    output:
        table="results/tables/table{number}.csv",
    log:
        "results/logs/tables/table{number}.log",
    wildcard_constraints:
        number="|".join(map(str, paper.DRIFT_TABLES)),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=300,
        runtime=5,
    params:
        job=job("tables.drift_table"),
    script:
        JOB


rule metrics_table:
    input:
        metrics=metrics_behind,
    output:
        table="results/tables/table{number}.csv",
    log:
        "results/logs/tables/table{number}.log",
    wildcard_constraints:
        number="|".join(map(str, TABLES)),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=300,
        runtime=5,
    params:
        job=job("tables.metrics_table"),
        experiment_keys=lambda wildcards: {
            name: each.key for name, each in TABLES[int(wildcards.number)].items()
        },
    script:
        JOB


rule shap:
    input:
        models=f"results/models/{BATCH_OF[BASELINE]}",
        source="results/pools/source.parquet",
        target="results/pools/target_train.parquet",
    output:
        source_figure=figure_files("figures/figure2"),
        target_figure=figure_files("figures/figure3"),
        importance="results/shap/importance.csv",
        agreement="results/shap/agreement.csv",
    log:
        "results/logs/shap.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=700,
        runtime=15,
    params:
        job=job("shap.analyse"),
        baseline=asdict(BASELINE),
        rows=settings.paper.shap_rows,
        seed=settings.seed,
    script:
        JOB


rule paper:
    """The DEA-IDS paper's tables and figures."""
    input:
        expand("results/tables/table{number}.csv", number=[*paper.DRIFT_TABLES, *TABLES]),
        rules.shap.output,
    localrule: True


if inputs.has("source", "target"):
    ALL += rules.paper.input
    MODELS += expand("results/models/{batch}", batch=BATCHES)
