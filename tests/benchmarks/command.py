"""``ngml fit`` from file to summary, on 1,500 rows whose 80 columns become 300."""

import io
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


if __name__ == "__main__":
    for name in WIDE_TABLES:
        print(f"{name:33} {wide_table(name)}", flush=True)
