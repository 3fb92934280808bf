# Which experiments each job of paper.smk fits and reads.

from dea_ids.features.selectors import SELECTORS
from dea_ids.models.alignments import ALIGNMENTS
from dea_ids.models.classifiers import CLASSIFIERS
from dea_ids.studies import paper

BATCHES = paper.batches(settings)
BATCH_OF = {experiment: batch for batch, experiments in BATCHES.items() for experiment in experiments}
TABLES = paper.tables(settings)
BASELINE = paper.configurations(settings)["baseline"]
MATCHED_SETUPS = {name: paper.configurations(settings)[name] for name in ("baseline", "fewshot_stable")}
PAPER_TABLES = [
    number
    for number in sorted([*paper.DRIFT_TABLES, *TABLES, 24])
    if number != 15 or inputs.has("second_target")
]
POOL_SEEDS = paper.further_pool_seeds(settings)
REDRAWN_POOL = "results/pools/redrawn/{seed}/{name}.parquet"
REDRAWN_POOLS = expand(REDRAWN_POOL, seed=POOL_SEEDS, name=["source", "target_train"])
FITS_PER_THREAD, MOST_FITTING_THREADS = 8, 8
# What a fit on a few selected features counts for, beside one on all.
SELECTED_FIT = 0.25


def paper_result(path, caption, category="DEA-IDS tables"):
    return report(path, caption=str(PROJECT / f"workflow/report/{caption}.rst"), category=category)


def paper_figure(number):
    png, pdf = figure_files(f"figures/figure{number}")
    return [paper_result(png, f"figure{number}", "DEA-IDS figures"), pdf]


def experiments_in(wildcards):
    return [asdict(experiment) for experiment in BATCHES[wildcards.batch]]


def paper_fitting_job(experiments):
    modules = {CLASSIFIERS.module_of(name) for name in {each.model.name for each in experiments}}
    modules |= {SELECTORS.module_of(name) for name in selector_names(experiments)}
    modules |= {ALIGNMENTS.module_of(each.alignment.method.name) for each in experiments if each.alignment}
    return job("fits.fit_batch", *modules)


def selector_names(experiments):
    return {selector.name for each in experiments for selector in each.selectors}


def fitting_inputs(wildcards):
    """Beyond the pools, only what the batch needs."""
    experiments, needed = BATCHES[wildcards.batch], {}
    if any(each.selectors and not each.measures_own_drift for each in experiments):
        needed["drift"] = rules.drift.output.table
    if selector_names(experiments).intersection(paper.RANK_BY_BASELINE):
        needed["baseline_models"] = models_of(BASELINE)
    if any(each.pool_seed is not None for each in experiments):
        needed["redrawn"] = REDRAWN_POOLS
    return needed


def baseline_if_ranking(wildcards):
    return asdict(BASELINE) if "baseline_models" in fitting_inputs(wildcards) else None


def batch_threads(wildcards):
    """A job waits until all its cores are free, which only many fits are worth."""
    work = sum(SELECTED_FIT if each.selectors else 1 for each in BATCHES[wildcards.batch])
    return 1 if settings.is_demo else max(1, min(int(work / FITS_PER_THREAD), MOST_FITTING_THREADS))


def batch_memory(wildcards, threads):
    return round(400 + (300 + 250 * threads) * settings.pool_rows / 100_000)


def models_of(experiment):
    return f"results/models/{BATCH_OF[experiment]}"


def metrics_file(row):
    return f"results/evaluation/{row.tested_on}/{BATCH_OF[row.experiment]}.json"


def metrics_behind(number):
    return sorted({metrics_file(row) for row in TABLES[number]})


def rows_of(number):
    return [
        {"labels": row.labels, "metrics": metrics_file(row), "key": row.experiment.key}
        for row in TABLES[number]
    ]


def table_inputs(wildcards):
    number = int(wildcards.number)
    return {
        "metrics": metrics_behind(number),
        "drift": rules.drift.output.table if number in (20, 25, 26, 27) else [],
        "redrawn": REDRAWN_POOLS if number == 27 else [],
    }


def second_target_data():
    """Nothing is trained on it, so it needs no split."""
    is_split = inputs.has("second_target") and inputs.has_own_split("second_target")
    return data_of("second_target", "test" if is_split else "all", raw=True)
