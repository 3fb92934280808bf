# Reads: the target, and the source if one is named.
# Writes: results/pools/published/, results/pools/equal/, results/detector/.


include: "common/detector.smk"


rule window_train_pools:
    input:
        lambda _: files_of(data_of("target", "train")),
    output:
        **window_pools("train"),
    log:
        "results/logs/window_pools/target_train.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=1000,
        runtime=60,
    params:
        job=job("window_pools.draw_train"),
        data=lambda _: data_of("target", "train").reference,
        settings=WINDOW_POOL_SETTINGS,
    script:
        JOB


rule window_test_pools:
    input:
        lambda _: files_of(data_of("target", "test")),
        train=window_pools("train")["equal"],
    output:
        **window_pools("test"),
    log:
        "results/logs/window_pools/target_test.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=1000,
        runtime=30,
    params:
        job=job("window_pools.draw_test"),
        data=lambda _: data_of("target", "test").reference,
        settings=WINDOW_POOL_SETTINGS,
    script:
        JOB


rule window_source_pool:
    input:
        lambda _: files_of(data_of(*POOLS["source"])),
        train=window_pools("train")["equal"],
    output:
        equal="results/pools/equal/source.parquet",
    log:
        "results/logs/window_pools/source.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=1000,
        runtime=30,
    params:
        job=job("window_pools.draw_source"),
        data=lambda _: data_of(*POOLS["source"]).reference,
        seed=settings.seed,
    script:
        JOB


rule fit_detector:
    input:
        **window_pools("train"),
        source=DETECTOR_SOURCE,
    output:
        detector=directory("results/detector"),
    log:
        "results/logs/fit_detector.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=1200,
        runtime=30,
    params:
        job=job("detector.fit"),
        settings=settings.detector.plain(),
        budget=settings.fpr_budget,
        seed=settings.seed,
    script:
        JOB


rule detector:
    """The exported detector, and its comparison with the paper's models."""
    input:
        rules.fit_detector.output,
    localrule: True


if inputs.has("target"):
    ALL += rules.detector.input
    MODELS += rules.fit_detector.output
