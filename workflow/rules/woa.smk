# Reads: results/studies/pools/.
# Writes: results/studies/woa/. studies.smk adds the summary, the figures and the report's section.

WOA_TABLE = "results/studies/woa/{{dataset}}/{{protocol}}/{name}.csv"
WOA_SEARCH = expand(WOA_TABLE, name=["features", "search", "convergence"])
WOA_RESULTS = expand(WOA_TABLE, name=["summary", "classes", "confusion", "cost", "tuning", "notes"])
WOA_MODELS = "results/studies/woa/models/{dataset}/{protocol}/{classifier}"
WOA_CLASSIFIERS = ["xgboost", "lightgbm"]


rule woa_search:
    input:
        train=study_pool("train"),
    output:
        tables=WOA_SEARCH,
    log:
        "results/logs/woa/search/{dataset}-{protocol}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=1000,
        runtime=30,
    params:
        job=job("woa_fits.search"),
        grouping=settings.woa.grouping,
        settings=settings.woa.search.plain(),
        seed=settings.seed,
    script:
        JOB


rule woa_fit:
    input:
        train=study_pool("train"),
        features=WOA_SEARCH[0],
    output:
        models=directory(WOA_MODELS),
    log:
        "results/logs/woa/fit/{dataset}-{protocol}-{classifier}.log",
    wildcard_constraints:
        classifier="|".join(WOA_CLASSIFIERS),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=1200,
        runtime=60,
    params:
        job=lambda wildcards: job("woa_fits.fit", CLASSIFIERS.module_of(f"{wildcards.classifier}_trees")),
        grouping=settings.woa.grouping,
        rounds=settings.woa.rounds,
        reweighting=settings.woa.reweighting,
        tuning=settings.woa.tuning.plain(),
        seed=settings.seed,
    script:
        JOB


rule woa_evaluate:
    input:
        models=expand(WOA_MODELS, classifier=WOA_CLASSIFIERS, allow_missing=True),
        search=WOA_SEARCH[1],
        train=study_pool("train"),
        test=study_pool("test"),
    output:
        tables=WOA_RESULTS,
    log:
        "results/logs/woa/evaluate/{dataset}-{protocol}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=1500,
        runtime=30,
    params:
        job=job("woa_evaluations.evaluate"),
        grouping=settings.woa.grouping,
        folds=max(settings.woa.search.folds, settings.woa.tuning.folds),
    script:
        JOB


rule woa:
    """Whale optimisation and two-stage boosting on each `dataset`."""
    input:
        "results/studies/woa/summary.csv",
        f"{SECTIONS}/woa.json",
        "results/report.html",
    localrule: True
