# Which data each pool is drawn from.

POOLS = {
    "source": ("source", "train", True),
    "target_train": ("target", "train"),
    "target_test": ("target", "test"),
}
STUDY_POOL = "results/studies/pools/{dataset}/{protocol}/{side}.parquet"


def study_data(wildcards, side):
    return data_of(STUDY + wildcards.dataset + BY_ROW * (wildcards.protocol == "paper"), side)


def study_pool(side):
    return STUDY_POOL.replace("{side}", side)
