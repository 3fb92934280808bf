# Reads: results/report/sections/.
# Writes: results/report.html.


include: "common/report.smk"


report: "../report/workflow_synthetic.rst" if inputs.is_synthetic else "../report/workflow.rst"


rule report_page:
    """It is local because it depends on the targets asked for, which a compute node does not know."""
    input:
        lambda _: planned_report().asked,
    output:
        page=report(report_plan.PAGE, caption="../report/page.rst", category="Report"),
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
