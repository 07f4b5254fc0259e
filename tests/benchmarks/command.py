"""``ngml fit`` on 1,500 rows whose 80 columns become 300, and ``ngml check`` on thirty files."""

import io
import os
import runpy
import sys
import tempfile
import time
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

from ngml.cli import main

TABLES = runpy.run_path(str(Path(__file__).parents[1] / "reference" / "tables.py"))
WIDE_TABLES = ["fit, 1,500 × 300, a number", "fit, 1,500 × 300, a class"]


def wide_table(name):
    """One run, which includes the choice of a penalty."""
    with tempfile.TemporaryDirectory() as folder:
        path = TABLES["write"](Path(folder, "wide.csv"), TABLES["wide"](name.endswith("class")))
        before, output = time.process_time(), io.StringIO()
        with redirect_stdout(output), redirect_stderr(output):
            if main(["fit", str(path)]):
                sys.exit(output.getvalue())
        return f"{time.process_time() - before:7.3f} s"


def marking(name):
    """Each file attempts all the exercises, and every other one has two mistakes."""
    right = (Path(__file__).parents[1] / "check" / "solutions.txt").read_text()
    wrong = right.replace("(2 * len(y))", "len(y)").replace("sigma**2", "sigma")
    with tempfile.TemporaryDirectory() as folder:
        for k in range(30):
            Path(folder, f"{k}.py").write_text(wrong if k % 2 else right)
        before = sum(os.times()[:4])  # with the child processes
        with redirect_stdout(io.StringIO()):
            main(["check", f"{folder}/*.py", "--csv"])
        return f"{sum(os.times()[:4]) - before:7.3f} s"


COMMANDS = {**dict.fromkeys(WIDE_TABLES, wide_table), "check, 30 files": marking}

if __name__ == "__main__":
    for name, measure in COMMANDS.items():
        if any(word in name for word in sys.argv[1:] or [""]):
            print(f"{name:33} {measure(name)}", flush=True)
