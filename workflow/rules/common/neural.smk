# The guard of the rules that need the extra `deep`.

from dea_ids.models.neural.extra import has_deep, require_deep


def needs_deep(what):
    """An input function that adds no file. It stops the run only if its rule is needed."""

    def check(wildcards):
        with plain_errors():
            require_deep(what)
        return []

    return check
