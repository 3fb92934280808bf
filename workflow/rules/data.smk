# Reads: the named data, or nothing for the demo.
# Writes: results/demo/, results/split/, results/pools/, results/studies/pools/.


wildcard_constraints:
    dataset="[A-Za-z0-9-]+",
    protocol="sound|paper",


if settings.is_demo:

    rule simulate:
        output:
            folder=directory("results/demo/{part}"),
        log:
            "results/logs/simulate/{part}.log",
        wildcard_constraints:
            part="|".join(DEMO_PARTS),
        conda:
            ENVIRONMENT
        resources:
            mem_mb=600,
            runtime=10,
        params:
            job=job("demo.simulate"),
            settings=settings.demo.plain(),
        script:
            JOB


rule split:
    """The seal starts at these outputs, for data that has no split of its own."""
    input:
        lambda wildcards: files_of(data_of(wildcards.role, "all", raw=True)),
    output:
        train="results/split/{role}/train.parquet",
        test="results/split/{role}/test.parquet",
    log:
        "results/logs/split/{role}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=2500,
        runtime=60,
    params:
        job=job("splits.split"),
        data=lambda wildcards: data_of(wildcards.role, "all", raw=True).reference,
        by_row=lambda wildcards: wildcards.role.endswith(BY_ROW),
        settings=settings.split.plain(),
        seed=settings.seed,
    script:
        JOB


rule common_features:
    input:
        lambda _: files_of(data_of(*POOLS["source"])) + files_of(data_of(*POOLS["target_train"])),
    output:
        pairing="results/pools/common_features.json",
    log:
        "results/logs/common_features.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=400,
        runtime=10,
    params:
        job=job("pools.find_common_features"),
        source=lambda _: data_of(*POOLS["source"]).reference,
        target=lambda _: data_of(*POOLS["target_train"]).reference,
    script:
        JOB


rule pool:
    input:
        lambda wildcards: files_of(data_of(*POOLS[wildcards.name])),
        pairing=rules.common_features.output.pairing,
    output:
        pool="results/pools/{name}.parquet",
    log:
        "results/logs/pool/{name}.log",
    wildcard_constraints:
        name="|".join(POOLS),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=600,
        runtime=30,
    params:
        job=job("pools.draw_pool"),
        data=lambda wildcards: data_of(*POOLS[wildcards.name]).reference,
        rows=settings.pool_rows,
        seed=settings.seed,
    script:
        JOB


rule study_train_pool:
    input:
        lambda wildcards: files_of(study_data(wildcards, "train")),
    output:
        pool=study_pool("train"),
    log:
        "results/logs/study_pool/{dataset}-{protocol}-train.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=1500,
        runtime=60,
    params:
        job=job("study_pools.draw_train"),
        data=lambda wildcards: study_data(wildcards, "train").reference,
        rows=settings.studies.max_rows,
        seed=settings.seed,
    script:
        JOB


rule study_test_pool:
    input:
        lambda wildcards: files_of(study_data(wildcards, "test")),
        train=study_pool("train"),
    output:
        pool=study_pool("test"),
    log:
        "results/logs/study_pool/{dataset}-{protocol}-test.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=1000,
        runtime=30,
    params:
        job=job("study_pools.draw_test"),
        data=lambda wildcards: study_data(wildcards, "test").reference,
        rows=settings.studies.max_rows,
        seed=settings.seed,
    script:
        JOB
