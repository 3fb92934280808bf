# Reads: the target, and the source if one is named.
# Writes: results/pools/published/ and equal/, results/detector/, the comparison, and the report's section.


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
        settings=DETECTOR_SETTINGS,
        budget=settings.fpr_budget,
        seed=settings.seed,
    script:
        JOB


rule fit_comparison:
    input:
        **window_pools("train"),
        source=lambda wildcards: DETECTOR_SOURCE if wildcards.part in ("ours", "label_counts") else [],
        paper_source=lambda wildcards: COMPARISON_SOURCE if wildcards.part == "others" else [],
    output:
        models="results/models/comparison/{part}.pickle",
    log:
        "results/logs/fit_comparison/{part}.log",
    wildcard_constraints:
        part="|".join(comparison_plan.PARTS),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=1200,
        runtime=60,
    params:
        job=job("comparison.fit_part", *COMPARISON_MODULES),
        settings=settings.detector.plain(),
        budgets=COMPARISON_BUDGETS,
        experiments={name: asdict(each) for name, each in COMPARISON_EXPERIMENTS.items()},
        labels=settings.fewshot_rows,
        seed=settings.seed,
    script:
        JOB


rule evaluate_comparison:
    input:
        **window_pools("test"),
        models=COMPARISON_MODELS,
        detector=rules.fit_detector.output.detector,
    output:
        metrics="results/evaluation/detector/comparison.json",
    log:
        "results/logs/evaluate_comparison.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=1200,
        runtime=30,
    params:
        job=job("comparison.evaluate_all"),
        settings=settings.detector.plain(),
        budgets=COMPARISON_BUDGETS,
    script:
        JOB


rule report_comparison:
    input:
        metrics=rules.evaluate_comparison.output.metrics,
        detector=rules.fit_detector.output.detector,
        train=window_pools("train")["equal"],
    output:
        table="results/tables/comparison.csv",
        details="results/tables/comparison_details.csv",
        by_labels="results/tables/recall_by_labels.csv",
        left_out="results/tables/leave_one_family_out.csv",
        chart=figure_files("figures/comparison"),
        labels_chart=figure_files("figures/recall_by_labels"),
        page=f"{SECTIONS}/detector.json",
    log:
        "results/logs/report_comparison.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=500,
        runtime=5,
    params:
        job=job("comparison_report.write"),
        labels=settings.fewshot_rows,
    script:
        JOB


rule detector:
    """The exported detector, and its comparison with the paper's models."""
    input:
        rules.fit_detector.output,
        rules.report_comparison.output,
    localrule: True


if inputs.has("target"):
    ALL += rules.detector.input
    MODELS += [*rules.fit_detector.output, *COMPARISON_MODELS]
