# Reads: each `dataset` that is a folder of captures, or nothing for the demo.
# Writes: results/studies/macml/, and the study's section of the report.


include: "common/neural.smk"
include: "common/macml.smk"


if settings.is_demo:

    rule macml_simulate:
        output:
            folder=directory(MACML_DEMO),
        log:
            "results/logs/macml/simulate/{dataset}.log",
        wildcard_constraints:
            dataset="|".join(MACML_DEMO_SETS),
        conda:
            ENVIRONMENT
        resources:
            mem_mb=600,
            runtime=10,
        params:
            job=job("macml_flows.simulate"),
            settings=settings.demo.plain(),
        script:
            JOB


rule macml_split:
    """The seal starts at these outputs: the held-out attacks, and some benign flows, are in `test` alone."""
    input:
        macml_captures,
    output:
        train=f"{MACML_FLOWS}/train.parquet",
        test=f"{MACML_FLOWS}/test.parquet",
    log:
        "results/logs/macml/split/{dataset}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=2000,
        runtime=240,
    params:
        job=job("macml_flows.split"),
        data=lambda wildcards: macml_data(wildcards.dataset),
        only_set=lambda _: len(macml_sets()) == 1,
        reading=settings.reading.plain(),
        split=settings.split.plain(),
        settings=settings.macml.only("shots", "queries", "test_classes", "class_flows", "idle_seconds"),
        seed=settings.seed,
    script:
        JOB


rule macml_fit:
    input:
        needs_deep("The target macml"),
        train=rules.macml_split.output.train,
    output:
        model=f"{MACML_MODELS}/{{method}}.safetensors",
        curve=f"{MACML_MODELS}/{{method}}_curve.csv",
    log:
        "results/logs/macml/fit/{dataset}-{method}.log",
    wildcard_constraints:
        method="macml|prototypes",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=1200,
        runtime=30,
    params:
        job=job("macml_fits.fit"),
        settings=settings.macml.of_training(),
        seed=settings.seed,
    script:
        JOB


rule macml_evaluate:
    input:
        starts=macml_each(f"{MACML_MODELS}/macml.safetensors"),
        prototypes=macml_each(f"{MACML_MODELS}/prototypes.safetensors"),
        trains=macml_each(rules.macml_split.output.train),
        test=rules.macml_split.output.test,
    output:
        episodes=f"{MACML}/{{dataset}}/episodes.csv",
        confusion=f"{MACML}/{{dataset}}/confusion.csv",
    log:
        "results/logs/macml/evaluate/{dataset}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=1200,
        runtime=60,
    params:
        job=job("macml_evaluations.evaluate"),
        sets=lambda _: macml_sets(),
        settings=settings.macml.only("shots", "queries", "test_episodes", "width"),
        seed=settings.seed,
    script:
        JOB


rule macml_tables:
    input:
        episodes=macml_each(rules.macml_evaluate.output.episodes),
    output:
        summary=f"{MACML}/summary.csv",
        attacks=f"{MACML}/attacks.csv",
    log:
        "results/logs/macml/tables.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=400,
        runtime=5,
    params:
        job=job("macml_reports.tabulate"),
    script:
        JOB


rule macml_umap:
    input:
        needs_deep("The target macml"),
        trains=macml_each(rules.macml_split.output.train),
        tests=macml_each(rules.macml_split.output.test),
    output:
        points=f"{MACML}/umap.csv",
    log:
        "results/logs/macml/umap.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=1200,
        runtime=15,
    params:
        job=job("macml_umap.project"),
        sets=lambda _: macml_sets(),
        seed=settings.seed,
    script:
        JOB


rule macml_figures:
    input:
        episodes=rules.macml_evaluate.output.episodes,
        confusion=rules.macml_evaluate.output.confusion,
        curves=[f"{MACML_MODELS}/{method}_curve.csv" for method in ("macml", "prototypes")],
        points=rules.macml_umap.output.points,
    output:
        figures=directory(f"{MACML}/{{dataset}}/figures"),
    log:
        "results/logs/macml/figures/{dataset}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=500,
        runtime=10,
    params:
        job=job("macml_reports.draw"),
    script:
        JOB


rule macml_section:
    input:
        summary=rules.macml_tables.output.summary,
        attacks=rules.macml_tables.output.attacks,
        tests=macml_each(rules.macml_split.output.test),
        figures=macml_each(f"{MACML}/{{dataset}}/figures"),
    output:
        section=f"{SECTIONS}/macml.json",
    log:
        "results/logs/macml/section.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=500,
        runtime=5,
    params:
        job=job("macml_reports.report"),
        sets=lambda _: macml_sets(),
        left_out=lambda _: [name for name in inputs.datasets if name not in [*macml_sets(), "demo"]],
    script:
        JOB


rule macml:
    """Few-shot detection of unseen attacks, on each `dataset` of captures. Needs the extra `deep`."""
    input:
        needs_deep("The target macml"),
        rules.macml_tables.output,
        rules.macml_section.output,
        "results/report.html",
    localrule: True
