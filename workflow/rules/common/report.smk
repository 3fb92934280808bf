# What the report's rules read.

from functools import cache

from dea_ids.workflow import report_plan


@cache
def planned_report():
    """Called only once every stage has added to ALL, and before the page's earlier outputs are removed."""
    targets = workflow.dag_settings.targets if workflow.dag_settings else ()
    with plain_errors():
        return report_plan.plan_report(targets, set(map(str, ALL)), settings, inputs)
