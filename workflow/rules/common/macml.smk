# Which sets of captures the MACML study reads.

from functools import cache

from dea_ids.data.files import is_capture_name, list_files
from dea_ids.errors import InputError

MACML = "results/studies/macml"
MACML_FLOWS = f"{MACML}/flows/{{dataset}}"
MACML_MODELS = f"{MACML}/models/{{dataset}}"
MACML_DEMO = "results/demo/captures/{dataset}"
MACML_DEMO_SETS = ["demo-home", "demo-clinic"]


@cache
def macml_sets():
    """The entries of `dataset` that are captures."""
    if settings.is_demo:
        return MACML_DEMO_SETS
    locations = {name: macml_data(name)["location"] for name in inputs.datasets or [""]}
    sets = [name for name, each in locations.items() if any(map(is_capture_name, list_files(each).names()))]
    if not sets:
        with plain_errors():
            raise InputError(
                "The target macml reads captures: name a folder that has a folder of .pcap or .pcapng files "
                f"for each class, and no tables. That is not so for {', '.join(locations.values())}."
            )
    return sets


def macml_data(dataset):
    if settings.is_demo:
        return {"location": MACML_DEMO.format(dataset=dataset)}
    reference = data_of(STUDY + dataset, "all", raw=True).reference
    return {key: reference[key] for key in ("location", "fingerprint")}


def macml_captures(wildcards):
    if settings.is_demo:
        return MACML_DEMO.format(dataset=wildcards.dataset)
    return files_of(data_of(STUDY + wildcards.dataset, "all", raw=True))


def macml_each(pattern):
    """An input function: the pattern for every set."""
    return lambda _: expand(pattern, dataset=macml_sets())
