# Reads: results/report/sections/.
# Writes: results/report.html.


include: "common/report.smk"


rule report_page:
    """It is local because it depends on the targets asked for, which a compute node does not know."""
    input:
        lambda _: planned_report().asked,
    output:
        page=in_snakemake_report(report_plan.PAGE, "Report"),
        contents=report_plan.CONTENTS,
    log:
        "results/logs/report_page.log",
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=300,
        runtime=5,
    params:
        job=job("page.write_page"),
        stamps=lambda _: planned_report().stamps,
        left_out=lambda _: planned_report().left_out,
        settings=settings.plain(),
    script:
        JOB


ALL += [report_plan.PAGE]
