# What the rules of paper_report.smk read.

import hashlib

LITERATURE_TABLES = (7, 8)
EVERY_PAPER_TABLE = expand(
    "results/tables/table{number}.csv", number=sorted({*PAPER_TABLES, *LITERATURE_TABLES})
)
POOLS_SHOWN = [*POOLS, *["second_target"] * inputs.has("second_target")]


def further_tables(_):
    return sorted(
        {str(file) for file in ALL if str(file).startswith("results/tables/")} - set(EVERY_PAPER_TABLE)
    )


def settings_behind_graph(_):
    """The keys that decide which rules `paper` runs. Like any result, it stops if its data is not named."""
    for role in ("source", "target"):
        data_of(role, "train")
    return {key: settings.plain()[key] for key in ("source", "target", "second_target", "seed", "paper")}


def digest_of_rules(_):
    files = sorted((PROJECT / "workflow/rules").rglob("*.smk"))
    return hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()[:16]
