# Reads: results/pools/, and the named data for the pools of Tables 15 and 27.
# Writes: results/drift/, models/, evaluation/, shap/, sweeps/, and the DEA-IDS paper's tables and figures.


include: "common/paper.smk"


rule second_target_pool:
    input:
        lambda _: files_of(second_target_data()),
        pairing=rules.common_features.output.pairing,
    output:
        pool="results/pools/second_target.parquet",
    log:
        "results/logs/pool/second_target.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=600,
        runtime=30,
    params:
        job=job("pools.draw_second_target"),
        data=lambda _: second_target_data().reference,
        rows=settings.pool_rows,
        seed=settings.seed,
    script:
        JOB


if POOL_SEEDS:

    rule redraw_pool:
        input:
            lambda wildcards: files_of(data_of(*POOLS[wildcards.name])),
            pairing=rules.common_features.output.pairing,
            main="results/pools/{name}.parquet",
        output:
            pools=expand(REDRAWN_POOL, seed=POOL_SEEDS, allow_missing=True),
        log:
            "results/logs/redraw_pool/{name}.log",
        wildcard_constraints:
            name="source|target_train",
        conda:
            ENVIRONMENT
        resources:
            mem_mb=500 + round(100 * len(POOL_SEEDS) * settings.pool_rows / 100_000),
            runtime=30,
        params:
            job=job("pools.redraw_pool"),
            data=lambda wildcards: data_of(*POOLS[wildcards.name]).reference,
            rows=settings.pool_rows,
            seeds=POOL_SEEDS,
        script:
            JOB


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
        unpack(fitting_inputs),
        source="results/pools/source.parquet",
        target="results/pools/target_train.parquet",
    output:
        models=directory("results/models/{batch}"),
    log:
        "results/logs/fit/{batch}.log",
    wildcard_constraints:
        batch="|".join(BATCHES),
    conda:
        ENVIRONMENT
    threads: batch_threads
    resources:
        mem_mb=batch_memory,
        runtime=60,
    params:
        job=lambda wildcards: paper_fitting_job(BATCHES[wildcards.batch]),
        experiments=experiments_in,
        baseline=baseline_if_ranking,
    script:
        JOB


rule evaluate:
    input:
        models="results/models/{batch}",
        test="results/pools/{tested_on}.parquet",
    output:
        metrics="results/evaluation/{tested_on}/{batch}.json",
    log:
        "results/logs/evaluate/{tested_on}-{batch}.log",
    wildcard_constraints:
        batch="|".join(BATCHES),
        tested_on="target_test|second_target|source",
    conda:
        ENVIRONMENT
    threads: batch_threads
    resources:
        mem_mb=batch_memory,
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
        table=paper_result("results/tables/table{number}.csv", "paper_table"),
    log:
        "results/logs/tables/table{number}.log",
    wildcard_constraints:
        number="|".join(map(str, paper.DRIFT_TABLES)),
    group:
        "tables"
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
        unpack(table_inputs),
    output:
        table=paper_result("results/tables/table{number}.csv", "paper_table"),
    log:
        "results/logs/tables/table{number}.log",
    wildcard_constraints:
        number="|".join(str(number) for number in TABLES if number != 3),
    group:
        "tables"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=300,
        runtime=5,
    params:
        job=job("tables.metrics_table"),
        rows=lambda wildcards: rows_of(int(wildcards.number)),
    script:
        JOB


rule fewshot_table:
    input:
        metrics_behind(3),
    output:
        table=paper_result("results/tables/table3.csv", "table3"),
        runs="results/sweeps/fewshot.csv",
    log:
        "results/logs/tables/table3.log",
    group:
        "tables"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=300,
        runtime=5,
    params:
        job=job("tables.fewshot_table"),
        rows=lambda _: rows_of(3),
    script:
        JOB


rule operating_points:
    input:
        models=[models_of(each) for each in MATCHED_SETUPS.values()],
        train="results/pools/target_train.parquet",
        test="results/pools/target_test.parquet",
    output:
        table=paper_result("results/tables/table24.csv", "table24"),
        curves=paper_figure(4),
    log:
        "results/logs/operating_points.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=800,
        runtime=15,
    params:
        job=job("operating_points.compare"),
        setups={name: asdict(each) for name, each in MATCHED_SETUPS.items()},
        validation_rows=settings.paper.validation_rows,
        target_fprs=settings.paper.target_fprs,
        partial_auc_fpr=settings.paper.partial_auc_fpr,
    script:
        JOB


rule shap:
    input:
        models=models_of(BASELINE),
        source="results/pools/source.parquet",
        target="results/pools/target_train.parquet",
    output:
        source_figure=paper_figure(2),
        target_figure=paper_figure(3),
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
        expand("results/tables/table{number}.csv", number=[*PAPER_TABLES, 7, 8]),
        figure_files("figures/figure1"),
        rules.fewshot_table.output.runs,
        rules.operating_points.output.curves,
        rules.shap.output,
    localrule: True


if inputs.has("source", "target"):
    ALL += rules.paper.input
    MODELS += expand("results/models/{batch}", batch=BATCHES)
