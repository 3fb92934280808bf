# Reads: results/studies/pools/.
# Writes: results/studies/acafs/. studies.smk adds the summary, the figures and the report's section.


include: "common/acafs.smk"


ACAFS_TABLE = "results/studies/acafs/{{dataset}}/{{protocol}}/{name}.csv"
ACAFS_SELECTION = expand(ACAFS_TABLE, name="selections training_classes scores refinement stages".split())
ACAFS_RESULTS = expand(
    ACAFS_TABLE,
    name="summary ablation selectors sweeps classes confusion balancing curves calibration notes".split(),
)
ACAFS_MODELS = "results/studies/acafs/models/{dataset}/{protocol}/{batch}"


rule acafs_select:
    input:
        train=study_pool("train"),
    output:
        tables=ACAFS_SELECTION,
    log:
        "results/logs/acafs/select/{dataset}-{protocol}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=1200,
        runtime=30,
    params:
        job=job("acafs_fits.select"),
        grouping=settings.acafs.grouping,
        settings=settings.acafs.selection.plain(),
        swept=acafs_study.swept(settings.acafs),
        seed=settings.seed,
    script:
        JOB


rule acafs_fit:
    input:
        acafs_needs,
        train=study_pool("train"),
        selections=ACAFS_SELECTION[0],
    output:
        models=directory(ACAFS_MODELS),
    log:
        "results/logs/acafs/fit/{dataset}-{protocol}-{batch}.log",
    wildcard_constraints:
        batch="|".join(ACAFS_BATCHES),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=2000,
        runtime=120,
    params:
        job=acafs_fitting_job,
        grouping=settings.acafs.grouping,
        runs=lambda wildcards: acafs_runs(wildcards.batch),
        balancing=settings.acafs.balancing.plain(),
        networks=acafs_networks,
    script:
        JOB


rule acafs_evaluate:
    input:
        models=expand(ACAFS_MODELS, batch=ACAFS_BATCHES, allow_missing=True),
        selected=ACAFS_SELECTION[:2],
        test=study_pool("test"),
    output:
        tables=ACAFS_RESULTS,
    log:
        "results/logs/acafs/evaluate/{dataset}-{protocol}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        job=job("acafs_evaluations.evaluate"),
        batches={batch: acafs_runs(batch) for batch in ACAFS_BATCHES},
        grouping=settings.acafs.grouping,
        folds=settings.acafs.selection.folds,
        left_out=why_no_networks(),
    script:
        JOB


rule acafs:
    """Class-aware feature selection on each `dataset`. The two networks need the extra `deep`."""
    input:
        "results/studies/acafs/summary.csv",
        f"{SECTIONS}/acafs.json",
        "results/report.html",
    localrule: True
