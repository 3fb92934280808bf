"""Every figure of docs/performance.md. Run it on a quiet machine, for about 70 minutes."""

import subprocess
import sys
from pathlib import Path

from harness import arguments

BENCHMARKS = ("table16", "extract", "score", "acafs", "woa", "xfuse", "macml", "table3", "growth")

if __name__ == "__main__":
    arguments(__doc__)
    print("| job | ours | baseline | its cost | ratio |\n| --- | --- | --- | --- | --- |", flush=True)
    scripts = [Path(__file__).with_name(f"{name}.py") for name in BENCHMARKS]
    failed = [
        each.name for each in scripts if subprocess.run([sys.executable, each, *sys.argv[1:]]).returncode
    ]
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
