"""Run ``python -m doctest FILE`` and ``pytest FILE`` on each file that has examples."""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
PROMPT = re.compile(r"^ *>>>", re.MULTILINE)


def fails(words):
    run = subprocess.run(
        [sys.executable, "-m", *words], cwd=CHECKOUT, capture_output=True, text=True
    )
    if run.returncode:
        print("python -m", *words, "fails:", run.stdout, run.stderr, flush=True)
    return run.returncode != 0


if __name__ == "__main__":
    files = [
        path for path in CHECKOUT.glob("ngml/**/*.py") if PROMPT.search(path.read_text("utf-8"))
    ]
    names = sorted(str(path.relative_to(CHECKOUT)) for path in files)
    commands = [(runner, name) for name in names for runner in ("doctest", "pytest")]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        failures = sum(pool.map(fails, commands))
    print(f"{failures} of {len(commands)} runs failed")
    sys.exit(failures > 0)
