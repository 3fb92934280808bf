# Reads: results/studies/pools/.
# Writes: results/studies/xfuse/, and the study's section of the report.


include: "common/neural.smk"


XFUSE = "results/studies/xfuse"
XFUSE_RUN = "results/studies/xfuse/{dataset}/{protocol}"
XFUSE_MODELS = "results/studies/xfuse/models/{dataset}/{protocol}"


rule xfuse_fit:
    input:
        needs_deep("The target xfuse"),
        train=study_pool("train"),
    output:
        models=directory(XFUSE_MODELS),
        times=f"{XFUSE_RUN}/times.csv",
    log:
        "results/logs/xfuse/fit/{dataset}-{protocol}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=2500,
        runtime=60,
    params:
        job=job("xfuse_fits.fit"),
        groupings=settings.xfuse.groupings,
        network=settings.xfuse.network.plain(),
        seed=settings.seed,
    script:
        JOB


rule xfuse_evaluate:
    input:
        models=XFUSE_MODELS,
        test=study_pool("test"),
    output:
        summary=f"{XFUSE_RUN}/summary.csv",
        classes=f"{XFUSE_RUN}/classes.csv",
        confusion=f"{XFUSE_RUN}/confusion.csv",
        roc=f"{XFUSE_RUN}/roc.csv",
        curves=f"{XFUSE_RUN}/curves.csv",
        balancing=f"{XFUSE_RUN}/balancing.csv",
    log:
        "results/logs/xfuse/evaluate/{dataset}-{protocol}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=1500,
        runtime=20,
    params:
        job=job("xfuse_evaluations.evaluate"),
    script:
        JOB


rule xfuse_explain:
    input:
        models=XFUSE_MODELS,
        train=study_pool("train"),
        test=study_pool("test"),
    output:
        shap=f"{XFUSE_RUN}/shap.csv",
        examples=f"{XFUSE_RUN}/examples.csv",
    log:
        "results/logs/xfuse/explain/{dataset}-{protocol}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=1500,
        runtime=20,
    params:
        job=job("xfuse_explanations.explain"),
        settings=settings.xfuse.explain.plain(),
        seed=settings.seed,
    script:
        JOB


rule xfuse_figures:
    input:
        curves=rules.xfuse_evaluate.output.curves,
        roc=rules.xfuse_evaluate.output.roc,
        confusion=rules.xfuse_evaluate.output.confusion,
        shap=rules.xfuse_explain.output.shap,
        examples=rules.xfuse_explain.output.examples,
    output:
        figures=directory(f"{XFUSE_RUN}/figures"),
    log:
        "results/logs/xfuse/figures/{dataset}-{protocol}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=500,
        runtime=10,
    params:
        job=job("xfuse_reports.draw"),
    script:
        JOB


rule xfuse_section:
    input:
        pools=lambda _: study_runs(study_pool("train")),
        summaries=lambda _: study_runs(f"{XFUSE_RUN}/summary.csv"),
        times=lambda _: study_runs(f"{XFUSE_RUN}/times.csv"),
        classes=lambda _: study_runs(f"{XFUSE_RUN}/classes.csv"),
        balancing=lambda _: study_runs(f"{XFUSE_RUN}/balancing.csv"),
        figures=lambda _: study_runs(f"{XFUSE_RUN}/figures"),
    output:
        table4=f"{XFUSE}/table4.csv",
        table5=f"{XFUSE}/table5.csv",
        section=f"{SECTIONS}/xfuse.json",
    log:
        "results/logs/xfuse/section.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=500,
        runtime=5,
    params:
        job=job("xfuse_reports.report"),
    script:
        JOB


rule xfuse:
    """X-FuseRLSTM on each `dataset`: the paper's tables, curves and explanations. Needs the extra `deep`."""
    input:
        f"{XFUSE}/summary.csv",
        rules.xfuse_section.output,
        "results/report.html",
    localrule: True
