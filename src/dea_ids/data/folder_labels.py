"""The labels of the user's own traffic, from the names of its folders.

A folder's name is its label. But people keep ordinary traffic in folders of any name, so a name is taken
for an attack only if it sounds like one, or if another folder is called benign.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePath

from dea_ids.data.columns import BENIGN
from dea_ids.data.descriptions import name_key
from dea_ids.data.files import SIDE_WORDS
from dea_ids.data.labels import ENDINGS
from dea_ids.errors import InputError, some_of

BENIGN_WORDS = {"benign", "normal", "clean", "baseline", "background", "legit", "legitimate", "good"}
ATTACK_WORDS = re.compile(
    r"attacks?|malicious|malware|d?dos|\w*flood(s|ing)?|(port|os|vul|vuln)?scan(s|ning)?|recon\w*ssance|recon"
    r"|\w*spoof(ing)?|amplification|reflection|mirai|botnet|brute(force)?|\w*injection|xss|exploits?|mitm"
    r"|backdoor|ransomware|exfil\w*|infiltration|malformed|slowloris|(ping)?sweep|\w*hijacking|intrusions?"
)
NEGATIONS = {"no", "non", "not", "without", "before", "pre", "free"}
ANY_ATTACK = {"attack", "attacks", "malicious"}


@dataclass(frozen=True)
class FolderLabels:
    by_name: dict[str, str]
    """The label of each file."""
    notes: list[str]
    """What was assumed."""
    are_stated: bool
    """Whether any name says what its traffic is."""


def sounds_benign(name: str, benign_labels: Iterable[str]) -> bool:
    words = _words(name)
    is_listed = name_key(name) in map(name_key, benign_labels)
    return is_listed or (bool(words & BENIGN_WORDS) and not words & NEGATIONS)


def _sounds_hostile(name: str) -> bool:
    words = _words(name)
    return any(map(ATTACK_WORDS.fullmatch, words)) and not words & NEGATIONS


def _words(name: str) -> set[str]:
    by_case = re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)
    return {word.lower() for word in (*re.findall(r"[A-Za-z]+", name), *by_case)}


def label_by_folder(root: Path, names: Sequence[str], benign_labels: Sequence[str]) -> FolderLabels:
    """`names` are those of all files, on both sides of a split, so that both sides agree."""
    above = [part for part in root.resolve().parts if part.lower() not in SIDE_WORDS][-1]
    folders = {
        name: [part for part in PurePath(name).parent.parts if part.lower() not in SIDE_WORDS]
        for name in names
    }
    is_flat = not any(folders.values())
    stated = {}
    for name, within in folders.items():
        stem = ENDINGS.sub("", re.sub(r"(?<=cap)\d+", "", PurePath(name).name))
        clues = [above, *within] if within else [re.sub(r"[\d_ .-]+$", "", stem), *[above] * is_flat]
        if "benign" in _words(stem):
            clues.append(stem)
        if label := _stated_label(clues, benign_labels, skip_first=bool(within)):
            stated[name] = label
    unstated = {
        name: within[-1] if within else None for name, within in folders.items() if name not in stated
    }
    unclear = sorted({folder for folder in unstated.values() if folder})
    loose = [name for name, folder in unstated.items() if not folder]
    remedy = "Put benign traffic in a folder called Benign, and each attack in a folder of its own."

    if BENIGN in stated.values():
        if loose:
            raise InputError(f"Nothing says whether {root / loose[0]} is benign or an attack. {remedy}")
        labels = stated | {name: folder for name, folder in unstated.items() if folder}
        notes = [f"Taken for attacks, since they lie beside benign traffic: {some_of(unclear)}. {remedy}"]
        return FolderLabels(labels, notes if unclear else [], True)
    if stated and unclear:
        raise InputError(
            f"{root} holds attacks ({some_of(sorted(set(stated.values())))}), and nothing says whether these "
            f"folders are benign: {some_of(unclear)}. {remedy} Or list them under reading.benign_labels."
        )
    if not unstated:
        return FolderLabels(stated, [f"By their names, all files in {root} are attacks. {remedy}"], True)
    which = some_of(loose) if stated else f"all traffic in {root}"
    notes = [f"Taken for benign, since no name says otherwise: {which}."]
    return FolderLabels(stated | dict.fromkeys(unstated, BENIGN), notes, bool(stated))


def _stated_label(clues: list[str], benign_labels: Sequence[str], skip_first: bool) -> str | None:
    """The last clue that says something. The folder above sub-folders can only say benign."""
    for depth in reversed(range(len(clues))):
        clue = clues[depth]
        if sounds_benign(clue, benign_labels):
            return BENIGN
        if name_key(clue) in ANY_ATTACK and skip_first:
            return clues[min(depth + 1, len(clues) - 1)]
        if _sounds_hostile(clue) and not (skip_first and depth == 0):
            return clue
    return None
