"""Install the pinned dependencies into .venv, then run the workflow or the tests. Needs only Python.

python3 scripts/bootstrap.py run [ARGUMENTS OF dea-ids run]
python3 scripts/bootstrap.py test [ARGUMENTS OF pytest]
python3 scripts/bootstrap.py install [EXTRA]...      extras: deep, slurm, dev, bench
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = str(VENV / "bin" / "python")
PINS = ROOT / "envs" / "requirements.txt"


def install(*extras: str) -> None:
    wanted = hashlib.sha256(PINS.read_bytes() + (ROOT / "pyproject.toml").read_bytes()).hexdigest()[:16]
    stamps = [VENV / f"installed-{extra}-{wanted}" for extra in ("core", *extras)]
    if any(each.name < "python3.15" for each in VENV.glob("lib/python3.??")):
        sys.exit(f"{VENV} was made with an older Python. Delete that folder, and run this again.")
    if all(stamp.exists() for stamp in stamps):
        return
    if not (VENV / "bin" / "pip").exists():
        venv.create(VENV, with_pip=True, symlinks=True)
    print("Installing into .venv; this takes a minute or two.", flush=True)
    project = f".[{','.join(extras)}]" if extras else "."
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--constraint", str(PINS), "--editable", project]
    if subprocess.run(pip, cwd=ROOT).returncode:
        sys.exit("The installation failed: see the message above.")
    for stamp in stamps:
        stamp.touch()


def main(command: str = "", *arguments: str) -> None:
    if sys.version_info < (3, 15):  # noqa: UP036
        sys.exit("dea-ids needs Python 3.15 or later.")
    if command == "install":
        install(*arguments)
    elif command == "run":
        install()
        os.execv(PYTHON, [PYTHON, "-m", "dea_ids", "run", *arguments])
    elif command == "test":
        install("dev")
        os.chdir(ROOT)
        os.execv(PYTHON, [PYTHON, "-m", "pytest", "--numprocesses=auto", "--dist=loadfile", *arguments])
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    main(*sys.argv[1:])
