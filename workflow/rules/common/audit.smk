# Which data the rules of audit.smk look at.

from dea_ids.studies import paper

# The demo's one `dataset` is its target again.
AUDIT_TESTED = ["target"] * inputs.has("target") + [
    STUDY + name for name in inputs.datasets if not settings.is_demo
]
AUDIT_ROLES = ["source"] * inputs.has("source") + AUDIT_TESTED
AUDIT_FOUND = "results/audit/found/{role}.json"
AUDIT_SETUPS = paper.configurations(settings)


def audit_training(role):
    return data_of(*POOLS["source"]) if role == "source" else data_of(role, "train")


def audit_findings(_):
    """With no data to audit, the target's absence is the error."""
    return expand(AUDIT_FOUND, role=AUDIT_ROLES or ["target"])


def audit_both_sides(_):
    return [
        file
        for role in AUDIT_TESTED or ["target"]
        for side in ("train", "test")
        for file in files_of(data_of(role, side))
    ]


def audit_models(_):
    return [f"results/models/{BATCH_OF[experiment]}" for experiment in AUDIT_SETUPS.values()]
