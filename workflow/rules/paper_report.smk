# Reads: the DEA-IDS paper's measured tables and figures.
# Writes: Tables 7 and 8, Figure 1, results/export/, and the paper's section of the report.


include: "common/paper_report.smk"


rule literature_table:
    input:
        measured="results/tables/table4.csv",
        pools=expand("results/pools/{name}.parquet", name=["source", "target_train"]),
    output:
        table=paper_result("results/tables/table{number}.csv", "literature_table"),
    log:
        "results/logs/tables/table{number}.log",
    wildcard_constraints:
        number="|".join(map(str, LITERATURE_TABLES)),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=300,
        runtime=5,
    params:
        job=job("literature.write_table"),
    script:
        JOB


rule graph_figure:
    output:
        figures=paper_figure(1),
    log:
        "results/logs/graph_figure.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=500,
        runtime=5,
    params:
        job=job("graph.draw_figure"),
        config=settings_behind_graph,
        rules=digest_of_rules,
    script:
        JOB


rule export_tables:
    input:
        tables=EVERY_PAPER_TABLE,
        further=further_tables,
    output:
        folder=directory("results/export"),
    log:
        "results/logs/export_tables.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=300,
        runtime=5,
    params:
        job=job("exports.export_tables"),
    script:
        JOB


rule paper_section:
    input:
        tables=EVERY_PAPER_TABLE,
        figures=expand("results/figures/figure{number}.png", number=range(1, 5)),
        pools=expand("results/pools/{name}.parquet", name=POOLS_SHOWN),
        pairing=rules.common_features.output.pairing,
        drift=rules.drift.output.table,
        importance="results/shap/importance.csv",
        agreement="results/shap/agreement.csv",
        fewshot="results/sweeps/fewshot.csv",
    output:
        section=f"{SECTIONS}/paper.json",
    log:
        "results/logs/paper_section.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=700,
        runtime=10,
    params:
        job=job("paper_report.write_section"),
        ks_threshold=settings.ks_threshold,
        fpr_budget=settings.fpr_budget,
    script:
        JOB


if inputs.has("source", "target"):
    ALL += [*rules.export_tables.output, *rules.paper_section.output]
