"""Which fits the detector's comparison needs, as data."""

from dataclasses import dataclass

OURS, SUSTAINED, NUMBER_RULE = "family_aware", "family_aware_sustained", "number_rule"
TARGET_ONLY, AUDITED = "target_only", "target_only_audited"
"""The second is the first without the columns that hold a clock or the window size."""
WITHOUT_LABELS = ("baseline", "stable_only")
WITH_SOURCE = (*WITHOUT_LABELS, "fewshot", "fewshot_stable")
METHODS = (*WITH_SOURCE, TARGET_ONLY, AUDITED, NUMBER_RULE, OURS, SUSTAINED)
PUBLISHED, EQUAL, ALL = "published", "equal", "all"
PARTS = ("others", "ours", "label_counts", "left_out")
"""Each is one job."""
CURVE_REPEATS = 3
MOST_LEFT_OUT = 10

Labels = int | str
"""A number of labelled windows, or `all`. With 0 there is trusted benign traffic only."""


@dataclass(frozen=True)
class Trial:
    method: str
    windows: str
    labels: Labels
    seed: int
    without: str | None = None
    """A family that is kept out of training."""


@dataclass(frozen=True)
class Scope:
    """What the data allows."""

    windows: tuple[str, ...]
    """The last is the kind that the exported detector reads."""
    families: tuple[str, ...]
    """The attack families of the training windows, the rarest first."""
    total: int
    has_source: bool
    has_number: bool


def trials(part: str, scope: Scope, labels: int, counts: list[int], repeats: int, seed: int) -> list[Trial]:
    """Only the detector's own kind of windows is repeated over seeds."""
    main, seeds = scope.windows[-1], range(seed, seed + repeats)
    budgets: list[Labels] = [min(labels, scope.total), ALL] if scope.families else [0]
    if part == "left_out":
        families = scope.families[:MOST_LEFT_OUT]
        return [Trial(OURS, main, ALL, seed, family) for family in families]
    if part == "label_counts":
        further = [count for count in counts if count < scope.total and count != labels and scope.families]
        return [
            Trial(method, main, count, each)
            for method in (OURS, AUDITED)
            for count in further
            for each in seeds[:CURVE_REPEATS]
        ]
    if part == "ours":
        return [
            Trial(OURS, windows, budget, each)
            for windows in scope.windows
            for budget in dict.fromkeys([0, *budgets])
            for each in (seeds if windows == main else seeds[:1])
        ]
    methods = [*WITH_SOURCE * scope.has_source, TARGET_ONLY, AUDITED, *[NUMBER_RULE] * scope.has_number]
    fixed = (*WITHOUT_LABELS, NUMBER_RULE)
    return [
        Trial(method, windows, budget, each)
        for windows in scope.windows
        for budget in budgets
        for method in methods
        if budget or method in fixed
        for each in (seeds if windows == main and budget != ALL and method not in fixed else seeds[:1])
    ]
