"""The model card: what a detector learnt from, what it promises, and what it cannot see."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from dea_ids.data.columns import BENIGN
from dea_ids.data.window_sizes import WindowPlan
from dea_ids.detector.calibration import Calibration, Threshold
from dea_ids.detector.features import Feature


@dataclass(frozen=True)
class Provenance:
    target: str = ""
    synthetic: bool = False
    windows: dict[str, int] = field(default_factory=dict)
    """Training windows by family."""
    validation_recall: dict[str, float] = field(default_factory=dict)
    left_out: dict[str, str] = field(default_factory=dict)
    """Columns that are not read, each with the reason."""
    source_used: bool = False
    source: str = ""
    """Why the source was used, or why not."""
    seed: int = 0


FEW_WINDOWS = 20
NOTABLE_BURSTINESS = 1.1


def percent(rate: float) -> str:
    return f"{100 * rate:.3g}%"


def describe_windows(plan: WindowPlan) -> str:
    why = f": {plan.reason}." if plan.reason else "."
    if plan.packets is None:
        return f"Each row is scored as it is{why}"
    if not plan.equal:
        return f"The windows could not be made equal{why} The benign ones hold {plan.packets} packets."
    return f"Every window holds {plan.packets} packets{' of one host' * plan.by_host}{why}"


def describe_threshold(threshold: Threshold) -> str:
    budget, bound = percent(threshold.budget), percent(threshold.certified_rate)
    basis = f"{threshold.windows:,} benign windows that the model had not seen"
    sure = f"with {percent(threshold.confidence)} confidence"
    bursts = (
        f" They come in bursts ({threshold.burstiness:.1f} are worth one independent window), "
        f"and allowing for that the bound is {percent(threshold.rate_with_bursts)}."
    ) * (threshold.burstiness >= NOTABLE_BURSTINESS)
    if threshold.certified:
        return (
            f"The threshold flags {percent(threshold.rate)} of {basis}. On traffic like theirs, the "
            f"false-alarm rate is at most {bound} {sure}, within the budget of {budget}.{bursts}"
        )
    return (
        f"Too few benign windows to certify the budget of {budget}: that needs at least "
        f"{threshold.windows_needed:,}. The threshold is the strictest that the {basis} support, "
        f"and certifies {bound} {sure}.{bursts}"
    )


def describe_forward(calibration: Calibration) -> str:
    if calibration.forward_rate is None:
        return "There are too few benign windows to check the false-alarm rate forward in time."
    over = calibration.forward_rate > calibration.alert.budget
    return (
        "Forward in time, calibrated on earlier benign blocks and checked on later ones, "
        f"the false-alarm rate is {percent(calibration.forward_rate)}."
    ) + over * " That is over the budget: this network's traffic changes, so monitor it and recalibrate."


def describe_source(provenance: Provenance) -> str:
    return f"The source was {'used' if provenance.source_used else 'not used'}: {provenance.source}."


def limits(plan: WindowPlan, provenance: Provenance, escape: Callable[[str], str] = str) -> list[str]:
    attacks = {family: count for family, count in provenance.windows.items() if family != BENIGN}
    few = [escape(family) for family, count in attacks.items() if count < FEW_WINDOWS]
    stated = {
        "It was trained on synthetic data, and says nothing about a real network.": provenance.synthetic,
        "It has seen no attack. It flags what is unlike the benign traffic, names no family, and misses "
        "attacks that resemble that traffic: most ARP spoofing, and most attacks in flow data.": not attacks,
        "An attack of another family is caught only if it resembles one of these, or is unlike the benign "
        "traffic. The family that is named may then be wrong.": attacks,
        f"Fewer than {FEW_WINDOWS} training windows stand for: {', '.join(few)}.": few,
        "Windows of different sizes were mixed, so the size can still give a class away, and recall on the "
        "larger ones is optimistic. The budget holds only for windows of the benign size.": not plan.equal,
        "It reads summaries of packet headers, never payloads, and only IPv4 and ARP.": plan.packets,
        "The budget holds for traffic like the benign windows. `dea-ids monitor` shows a change.": True,
        "An attack that lies in the benign training traffic has been learnt as normal.": True,
    }
    return [text for text, applies in stated.items() if applies]


def model_card(
    features: Sequence[Feature], plan: WindowPlan, calibration: Calibration, provenance: Provenance
) -> str:
    recall = provenance.validation_recall
    target = _text(provenance.target) + " (synthetic)" * provenance.synthetic
    renewed = calibration.recalibrated_on
    lines = [
        "# Model card: family-aware detector",
        "\n## Data\n",
        f"Trained on {target}, with seed {provenance.seed}.",
        describe_windows(plan),
        describe_source(provenance),
        "\n## False-alarm budget\n",
        *(
            [f"Recalibrated on {_text(renewed)}. The recall below is that of the earlier threshold.\n"]
            if renewed
            else []
        ),
        f"- `alert`: {describe_threshold(calibration.alert)}",
        f"- `sustained`: {describe_threshold(calibration.sustained)}",
        f"- {describe_forward(calibration)}",
        "\n## Families seen\n",
        "| family | training windows | recall on validation blocks |\n| --- | --- | --- |",
        *(
            f"| {_text(family)} | {count:,} | {f'{recall[family]:.3f}' if family in recall else ''} |"
            for family, count in provenance.windows.items()
        ),
        "\n## Columns\n",
        f"Read: {_text(', '.join(feature.name for feature in features))}.\n",
        *(f"- Not read: {_text(name)} ({reason})" for name, reason in provenance.left_out.items()),
        "\n## Limits\n",
        *(f"- {limit}" for limit in limits(plan, provenance, _text)),
    ]
    return "\n".join(lines) + "\n"


def _text(text: str) -> str:
    """Users' names stay text in Markdown."""
    return re.sub(r"([\\`*<>\[\]|$&])", r"\\\1", " ".join(text.split()))
