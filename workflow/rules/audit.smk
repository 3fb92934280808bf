# Reads: the training side of all named data. Two rules also read the test side, and one the paper's models.
# Writes: results/audit/, and the report's section.


include: "common/audit.smk"


rule audit_data:
    input:
        lambda wildcards: files_of(audit_training(wildcards.role)),
    output:
        found=AUDIT_FOUND,
    log:
        "results/logs/audit/found/{role}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=1200,
        runtime=60,
    params:
        job=job("audit.examine"),
        data=lambda wildcards: audit_training(wildcards.role).reference,
        rows=settings.audit.rows,
        seed=settings.seed,
    script:
        JOB


rule audit_shortcuts:
    input:
        found=audit_findings,
    output:
        shortcuts="results/audit/shortcuts.csv",
        checks="results/audit/checks.csv",
    log:
        "results/logs/audit/shortcuts.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=300,
        runtime=5,
    params:
        job=job("audit.list_shortcuts"),
    script:
        JOB


rule audit_overlap:
    input:
        audit_both_sides,
        found=expand(AUDIT_FOUND, role=AUDIT_TESTED),
    output:
        table="results/audit/overlap.csv",
    log:
        "results/logs/audit/overlap.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=800,
        runtime=60,
    params:
        job=job("audit.count_overlap"),
        training=lambda _: [data_of(role, "train").reference for role in AUDIT_TESTED],
        tested=lambda _: [data_of(role, "test").reference for role in AUDIT_TESTED],
        rows=settings.audit.rows,
        seed=settings.seed,
    script:
        JOB


rule audit_equal_windows:
    input:
        models=audit_models,
        published="results/pools/target_test.parquet",
        equal="results/pools/equal/target_test.parquet",
    output:
        table="results/audit/equal_windows.csv",
    log:
        "results/logs/audit/equal_windows.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=700,
        runtime=10,
    params:
        job=job("audit_windows.score_paper_models"),
        experiments={name: asdict(each) for name, each in AUDIT_SETUPS.items()},
    script:
        JOB


rule audit_section:
    input:
        found=audit_findings,
        overlaps=rules.audit_overlap.output.table if AUDIT_TESTED else [],
        windows=rules.audit_equal_windows.output.table if inputs.has("source", "target") else [],
    output:
        page=f"{SECTIONS}/audit.json",
    log:
        "results/logs/audit/section.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=300,
        runtime=5,
    params:
        job=job("audit.write_section"),
    script:
        JOB


rule audit:
    """Shortcuts in the training rows, and what they do to the test figures."""
    input:
        rules.audit_shortcuts.output,
        rules.audit_section.output,
        [rules.audit_overlap.output.table] if AUDIT_TESTED else [],
        [rules.audit_equal_windows.output.table] if inputs.has("source", "target") else [],
    localrule: True


if AUDIT_ROLES:
    ALL += rules.audit.input
